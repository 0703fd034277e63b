// A link's fragment: `#<kind>=<version>.<length>.<gzipped JSON in base64url>`.

const VERSION = 1;

export const LINK_LIMITS = { characters: 200_000, bytes: 4_000_000 };

/** A whole sketch, or a lesson's lab as its reader had it. */
export type LinkKind = 'sketch' | 'lab';

export type LinkProblem =
  | { kind: 'cut-off'; has: number; needs?: number }
  | { kind: 'too-long' | 'damaged' | 'newer' }
  | { kind: 'malformed'; field: string };

export class LinkError extends Error {
  readonly problem: LinkProblem;

  constructor(problem: LinkProblem) {
    super(problem.kind);
    this.problem = problem;
  }
}

export async function writeLink(kind: LinkKind, content: object): Promise<string> {
  const json = new Blob([JSON.stringify(content)]);
  if (json.size > LINK_LIMITS.bytes) throw new LinkError({ kind: 'too-long' });
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (data.length > LINK_LIMITS.characters) throw new LinkError({ kind: 'too-long' });
  return `#${kind}=${VERSION}.${data.length}.${data}`;
}

export const isLink = (fragment: string): boolean => /^#(sketch|lab)\b/.test(fragment);

/** What follows the stated length, such as the full stop of a sentence, is ignored. */
export async function readLink(fragment: string): Promise<{ kind: LinkKind; content: unknown }> {
  const [, kind, version, length, data = ''] = /^#(\w+)=?(\d*)\.?(?:(\d+)\.([\w-]*))?/.exec(fragment) ?? [];
  const needs = Number(length);
  if (Number(version) > VERSION) throw new LinkError({ kind: 'newer' });
  if (length === undefined) throw new LinkError({ kind: 'cut-off', has: 0 });
  if (Math.max(needs, data.length) > LINK_LIMITS.characters) throw new LinkError({ kind: 'too-long' });
  if (data.length < needs) throw new LinkError({ kind: 'cut-off', has: data.length, needs });
  try {
    return { kind: kind as LinkKind, content: await unpack(data.slice(0, needs)) };
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError({ kind: 'damaged' });
  }
}

async function unpack(data: string): Promise<unknown> {
  const packed = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > LINK_LIMITS.bytes) throw new LinkError({ kind: 'too-long' });
    chunks.push(read.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}
