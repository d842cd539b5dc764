// A generated program is a tree of operations, each of which may have callbacks with more of them.
import { NODE } from './node-operations.mjs';
import { PAGE } from './page-operations.mjs';

/**
 * In `text`, each `@` is a callback, `#` is the operation's number, and `{a|b}` is one of those.
 * `races` is how much of a program's allowance of racing callbacks it takes: more would leave no search complete.
 * @typedef {[races: number, text: string]} Kind
 * @typedef {{ kinds: Kind[], allowance: number, frames: [extension: string, text: string][], files: Record<string, string> }} Host
 * @typedef {{ number: number, text: string, callbacks: Operation[][] }} Operation
 * @typedef {{ extension: string, frame: string, body: Operation[] }} Program
 */

export const HOSTS = { node: NODE, browser: PAGE };
const DEEPEST = 3;

/** @param {number} seed @returns {(count: number) => number} */
export function randomBelow(seed) {
  let state = BigInt(seed);
  return (count) => {
    state = BigInt.asUintN(64, (state + 1n) * 6364136223846793005n);
    state ^= state >> 29n;
    return Number(state >> 33n) % count;
  };
}

/** @param {Host} host @param {number} seed @returns {Program} */
export function generate(host, seed) {
  const below = randomBelow(seed);
  /** @template T @param {T[]} items */
  const pick = (items) => items[below(items.length)];
  let [allowance, numbers] = [below(host.allowance + 1), 0];

  /** @param {number} depth @returns {Operation} */
  function operation(depth) {
    const mayRace = below(2) === 0;
    const affordable = host.kinds.filter(([races]) => races <= allowance && races > 0 === mayRace);
    const [races, pattern] = pick(affordable.length > 0 ? affordable : host.kinds.filter(([own]) => own === 0));
    allowance -= races;
    const number = ++numbers;
    const text = pattern.replaceAll(/\{([^{} ]*\|[^{} ]*)\}/g, (_, options) => pick(options.split('|')));
    return { number, text, callbacks: Array.from(text.matchAll(/@/g), () => body(depth + 1)) };
  }
  /** @param {number} depth */
  const body = (depth) =>
    Array.from({ length: depth === 0 ? 3 + below(4) : below(DEEPEST + 1 - depth) }, () => operation(depth));

  const [extension, frame] = pick(host.frames);
  return { extension, frame, body: body(0) };
}

/**
 * Each operation begins a line of its own. `rewrite` may change its text, given that line's number.
 * @param {Program} program
 * @param {(text: string, line: number) => string} rewrite
 */
export function render({ frame, body }, rewrite = (text) => text) {
  let [source, ending] = frame.split('PROGRAM');
  /** @param {Operation[]} operations @param {string} indent */
  function write(operations, indent) {
    for (const { number, text, callbacks } of operations) {
      const [head, ...rest] = rewrite(text, source.split('\n').length).replaceAll('#', `${number}`).split('@');
      source += indent + head;
      rest.forEach((tail, index) => {
        source += `() => { log('${number}${'abc'[index]}');`;
        if (callbacks[index].length > 0) {
          source += '\n';
          write(callbacks[index], `${indent}  `);
        }
        source += `${callbacks[index].length > 0 ? indent : ' '}}${tail}`;
      });
      source += ';\n';
    }
  }
  write(body, '');
  return source + ending;
}

/**
 * Each body that lacks one operation of this one, or has what its callbacks did in its place.
 * @param {Operation[]} body
 * @returns {Generator<Operation[]>}
 */
export function* smaller(body) {
  for (const [index, operation] of body.entries()) {
    yield body.toSpliced(index, 1);
    if (operation.callbacks.flat().length > 0) yield body.toSpliced(index, 1, ...operation.callbacks.flat());
  }
  for (const [index, operation] of body.entries()) {
    for (const [place, callback] of operation.callbacks.entries()) {
      for (const rest of smaller(callback))
        yield body.with(index, { ...operation, callbacks: operation.callbacks.with(place, rest) });
    }
  }
}
