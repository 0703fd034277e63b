// AMQP strings are bytes, and clients do put binary in them. A string that is not UTF-8 is decoded with each
// high byte as a lone surrogate, which no valid text contains, so that it is written back exactly as it came.
const ESCAPE = 0xdc00;
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

export function decodeText(bytes: Uint8Array, start = 0, end = bytes.length): string {
  const view = bytes.subarray(start, end);
  try {
    return decoder.decode(view);
  } catch {
    return Array.from(view, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE + byte)).join('');
  }
}

export function encodeText(text: string): Uint8Array {
  if (text.isWellFormed()) return encoder.encode(text);
  const bytes = [...text].flatMap((char) => (char.isWellFormed() ? [...encoder.encode(char)] : char.charCodeAt(0)));
  return Uint8Array.from(bytes);
}

/** Gives the number of bytes written. `target` must have room for three to a character. */
export function encodeTextInto(text: string, target: Uint8Array): number {
  if (text.isWellFormed()) return encoder.encodeInto(text, target).written;
  const bytes = encodeText(text);
  target.set(bytes);
  return bytes.length;
}

/** Cuts a reply text to the 255 bytes of a short string, marking the cut. */
export function fitShortString(text: string): string {
  if (encodeText(text).length <= 255) return text;
  const kept = [...text].slice(0, 252);
  while (encodeText(kept.join('')).length > 252) kept.pop();
  return `${kept.join('')}...`;
}
