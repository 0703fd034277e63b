import { posix } from 'node:path';

/** The path that the site is built for and served under, with a slash at each end. */
export const siteBase = (): string => posix.join('/', process.env.WARREN_BASE ?? '', '/');
