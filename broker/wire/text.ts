// AMQP strings are bytes, and clients do put binary in them. A string that is not UTF-8 is decoded with each
// high byte as a lone surrogate, which no valid text contains, so that it is written back exactly as it came.
const ESCAPE = 0xdc00;
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();
const REMEMBERED = { strings: 1_000, bytes: 255 };
const remembered = new Map<string, Uint8Array>();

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

/** The same few names go into frame after frame. What this gives is shared, and must not be changed. */
export function encodeField(text: string): Uint8Array {
  const known = remembered.get(text);
  if (known) return known;
  const bytes = encodeText(text);
  if (remembered.size === REMEMBERED.strings) remembered.clear();
  if (bytes.length <= REMEMBERED.bytes) remembered.set(text, bytes);
  return bytes;
}

/** Cuts a reply text to the 255 bytes of a short string, marking the cut. */
export function fitShortString(text: string): string {
  if (encodeText(text).length <= 255) return text;
  const kept = [...text].slice(0, 252);
  while (encodeText(kept.join('')).length > 252) kept.pop();
  return `${kept.join('')}...`;
}
