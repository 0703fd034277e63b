import { AT_WORK } from './protocol.ts';

const channel = new BroadcastChannel(AT_WORK);

/** Asks the offline worker to keep out of the way for a moment. */
export const tellOfWork = (): void => channel.postMessage(0);
