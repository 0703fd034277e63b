/** What the stage writes for a `process.title`. The lessons' programs serve every language, and speak English. */
export const processTitle = (title: string): string => title;
