'use strict';
// `echo`, as dash has it and as bash and coreutils do.

/** @type {Record<string, string>} */
const ESCAPES = { '\\': '\\', a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/**
 * @param {string[]} args
 * @param {boolean} isDash Then escapes always count, and the only flag is one `-n`.
 * @returns {string}
 */
function echo(args, isDash) {
  const count = isDash ? Number(args[0] === '-n') : [...args, ''].findIndex((word) => !/^-[neE]+$/.test(word));
  const flags = args.slice(0, count).join('');
  const text = args.slice(count).join(' ');
  const end = flags.includes('n') ? '' : '\n';
  if (!isDash && !/e[^E]*$/.test(flags)) return text + end;
  const [, kept, stop] = /^((?:[^\\]|\\[^c]|\\$)*)(\\c)?/.exec(text) ?? [];
  /** @type {(all: string, octal?: string, letter?: string) => string} */
  const unescape = (all, octal, letter) =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8) & 0xff) : (ESCAPES[String(letter)] ?? all);
  return kept.replace(/\\(?:(0[0-7]{0,3}|[1-7][0-7]{0,2})|([^]))/g, unescape) + (stop ? '' : end);
}

module.exports = { echo };
