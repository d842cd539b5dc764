// A program in the fragment of a link, which a browser sends to no server. `docs/formats.md` describes it.

/** @import { Program } from './programs.js' */

const MARK = '#program=';
const FORMAT = 1;
const MOST_BYTES = 2 << 20;

/** @param {Program} program */
export async function linkTo(program) {
  const json = new Blob([JSON.stringify({ format: FORMAT, ...program })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return `${location.origin}/${MARK}${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** @param {string} link */
export const holdsProgram = (link) => link.includes(MARK);

/** @param {string} base64 */
async function unpack(base64) {
  const packed = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, stream) => ((size += chunk.length) > MOST_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit);
  return new Response(bytes).json();
}

/** @param {string} link @returns {Promise<{ program: Program } | { problem: string }>} */
export async function programIn(link) {
  const fields = await unpack(link.slice(link.indexOf(MARK) + MARK.length).trim()).catch(() => undefined);
  const { format, code, isPage, scenario } = fields ?? {};
  if (format > FORMAT) return { problem: 'A later everytick made this link. Upgrade everytick to open it.' };
  if (typeof code === 'string' && typeof isPage === 'boolean' && typeof scenario === 'string')
    return { program: { code, isPage, scenario } };
  return { problem: 'This link is cut short or damaged, or holds more than 2 MiB. Ask for it again.' };
}
