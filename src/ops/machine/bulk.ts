// A large file holds one line in place of its bytes, so copying, emptying and deleting it need no case of their own.
const BULK = /^\[(\d+) bytes that the model does not hold\]\n/;

export const bulkText = (bytes: number): string => `[${bytes} bytes that the model does not hold]\n`;

export const bulkOf = (text = ''): number => (text.startsWith('[') ? Number(BULK.exec(text)?.[1] ?? 0) : 0);

export const sizeOf = (text: string): number => bulkOf(text) + new TextEncoder().encode(text.replace(BULK, '')).length;
