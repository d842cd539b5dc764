'use strict';
// The commands that style a stretch of text, such as `bold` and `createLink`.

const { computeDeclaration, computedValue } = require('../style/cascade.native');
const { declaredValue } = require('../style/sheets.native');
const tree = require('../tree/tree.native');
const edits = require('./edits.js');
const { after, ancestorsWithin, before, blockOf, elementOf, is, isBlock, isText } = require('./nodes.js');
const { renderedText } = require('./rendered-text.js');

/**
 * @import { RenderedText } from './rendered-text.js'
 * @typedef {object} Format
 * @property {string} [tags] The elements that give it. The first is the one to make.
 * @property {string} [attribute] Of those elements, for a format with a value.
 * @property {string} [property]
 * @property {string} [on] The property's value, for a format that is only on or off.
 * @property {string} [off] The value that overrides an inherited one.
 */

/** @type {Record<string, Format>} By command. The value of one that is only on or off is `true` or `false`. */
const FORMATS = {
  bold: { tags: 'b, strong', property: 'font-weight', on: 'bold', off: 'normal' },
  italic: { tags: 'i, em', property: 'font-style', on: 'italic', off: 'normal' },
  underline: { tags: 'u', property: 'text-decoration-line', on: 'underline' },
  strikethrough: { tags: 'strike, s', property: 'text-decoration-line', on: 'line-through' },
  subscript: { tags: 'sub', property: 'vertical-align', on: 'sub' },
  superscript: { tags: 'sup', property: 'vertical-align', on: 'super' },
  forecolor: { tags: 'font', attribute: 'color', property: 'color' },
  fontname: { tags: 'font', attribute: 'face', property: 'font-family' },
  fontsize: { tags: 'font', attribute: 'size', property: 'font-size' },
  backcolor: { property: 'background-color' },
  createlink: { tags: 'a', attribute: 'href' },
};
const FORMATTING_TAGS =
  'acronym, b, bdo, big, cite, code, dfn, em, font, i, ins, kbd, nobr, q, s, samp, small, strike, strong, sub, sup, tt, u, var';
/** The keyword and the pixels of each `size` of a `font` element, from 1. */
const FONT_SIZES = Object.entries({
  'x-small': 10,
  small: 13,
  medium: 16,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
  'xxx-large': 48,
});

const settings = { usesCss: false };

/** @param {number} element @param {Format} format */
function declaresInStyle(element, { property, on, off }) {
  const value = property ? declaredValue(tree.getAttribute(element, 'style') ?? '', property) : '';
  return on && !off ? value.includes(on) : value !== '';
}

/** @param {number} element @param {Format} format */
const declaresByTag = (element, { tags, attribute }) =>
  !!tags && is(element, attribute ? `${tags}[${attribute}]` : tags);

/** @param {number} node @param {string} name @returns {string} Style must be clean. */
function valueAt(node, name) {
  const [{ property = '', on, off }, element] = [FORMATS[name], elementOf(node)];
  const values = () =>
    tree.inclusiveAncestors(element).map((each) => (is(each, '*') ? computedValue(each, property) : ''));
  const own = computedValue(element, property);
  if (name === 'bold') return `${+own >= 600}`;
  if (on) return `${off ? own !== off : values().some((value) => value.includes(on))}`;
  if (name === 'backcolor') return values().find((value) => value && value !== 'rgba(0, 0, 0, 0)') ?? own;
  if (name !== 'fontsize') return own;
  // Monospace text is smaller than other text of the same size.
  const pixels = parseFloat(own) * (computedValue(element, 'font-family') === 'monospace' ? 16 / 13 : 1);
  const isNearest = (/** @type {[string, number]} */ [, size], /** @type {number} */ index) =>
    pixels * 2 < size + (FONT_SIZES[index + 1]?.[1] ?? Infinity);
  return `${FONT_SIZES.findIndex(isNearest) + 1}`;
}

/** @param {RenderedText} content @param {number} from @param {number} to @param {string} name The value for each text, or for a caret. */
function valuesIn(content, from, to, name) {
  const texts = content.leavesIn(from, to).flatMap(({ node }) => (isText(node) ? [node] : []));
  return (from < to && texts.length > 0 ? texts : [content.caretPoint(from)[0]]).map((node) => valueAt(node, name));
}

/** @param {number} host @param {number} from @param {number} to @returns {number[]} the leaves, once texts are split at both ends */
function splitLeaves(host, from, to) {
  const content = renderedText(host);
  const [start, end] = [content.downstream(from), content.upstream(to)];
  edits.gapAt(start);
  if (to > content.paragraphAt(to).start)
    edits.gapAt([end[0], end[1] - (isText(end[0]) && end[0] === start[0] ? start[1] : 0)]);
  return [
    ...new Set(
      renderedText(host)
        .leavesIn(from, to)
        .map(({ node }) => node),
    ),
  ];
}

/**
 * Splits each inline element that `matches` around the leaves, and has `strip` deal with the part that holds them.
 * @param {number} host @param {number[]} leaves
 * @param {(element: number) => boolean} matches @param {(element: number) => void} strip
 */
function takeOut(host, leaves, matches, strip) {
  for (const [leaf, block] of leaves.map((each) => [each, blockOf(tree.parent(each), host)])) {
    for (let element; (element = ancestorsWithin(tree.parent(leaf), block).findLast(matches));) {
      const [parent, inside] = [tree.parent(element), leaves.filter((each) => tree.contains(element ?? 0, each))];
      edits.splitUpTo(before(inside[0]), parent);
      edits.splitUpTo(after(inside[inside.length - 1]), parent);
      strip(ancestorsWithin(leaf, parent).at(-1) ?? leaf);
    }
  }
}

/** @param {number} element @param {Format} format */
function stripFormat(element, format) {
  const isByTag = declaresByTag(element, format);
  if (declaresInStyle(element, format)) edits.changeStyle(element, format.property ?? '', '');
  if (isByTag && format.attribute) edits.changeAttribute(element, format.attribute, null);
  const isSpent = is(element, 'span, font') ? tree.attributeNames(element).length === 0 : isByTag;
  const style = tree.getAttribute(element, 'style');
  if (isSpent && style) edits.replaceTag(element, edits.createElement('span', { style }));
  else if (isSpent) edits.unwrap(element);
}

/** @param {number} host @param {number[]} leaves @returns {number[][]} the longest runs of inline siblings that hold no other leaf */
function runsOf(host, leaves) {
  const others = renderedText(host)
    .leavesIn(0, Infinity)
    .filter(({ node }) => !leaves.includes(node));
  const mixed = new Set(others.flatMap(({ node }) => ancestorsWithin(node, host)));
  const outermost = (/** @type {number} */ leaf) =>
    ancestorsWithin(leaf, blockOf(leaf, host)).findLast((each) => !mixed.has(each)) ?? [];
  /** @type {number[][]} */
  const runs = [];
  for (const node of new Set(leaves.flatMap(outermost))) {
    if (runs.at(-1)?.at(-1) === tree.previousSibling(node)) runs.at(-1)?.push(node);
    else runs.push([node]);
  }
  /** @param {number[]} run @returns {number[]} */
  const innermost = (run) =>
    run.length === 1 && !leaves.includes(run[0]) && !isBlock(run[0]) ? innermost(tree.children(run[0])) : run;
  return runs.map(innermost);
}

/** @param {number} host @param {string} color @returns {string} as a `font` element has it */
function toHex(host, color) {
  const channels = computeDeclaration(host, 'color', color)[0]?.[1]
    .match(/^rgb\((\d+), (\d+), (\d+)\)$/)
    ?.slice(1);
  return channels ? `#${channels.map((channel) => (+channel).toString(16).padStart(2, '0')).join('')}` : color;
}

/** @param {number} host @param {number[]} run @param {string} name @param {string} value */
function wrapRun(host, run, name, value) {
  const { tags, attribute, property, on, off } = FORMATS[name];
  const parent = tree.parent(run[0]);
  const fills = (/** @type {string} */ tag) =>
    parent !== host && is(parent, tag) && tree.childCount(parent) === run.length;
  if (property && (!tags || settings.usesCss || value === 'false')) {
    const text = on ? (value === 'true' ? on : off) : name === 'fontsize' ? FONT_SIZES[+value - 1]?.[0] : value;
    if (!text) return;
    const span = fills('span') ? parent : edits.wrapIn(run, edits.createElement('span'));
    edits.changeStyle(span, property, text);
    return edits.joinNeighbours(span);
  }
  const tag = `${tags}`.split(',')[0];
  const element = tag === 'font' && fills(tag) ? parent : edits.wrapIn(run, edits.createElement(tag));
  if (attribute) edits.changeAttribute(element, attribute, name === 'forecolor' ? toHex(host, value) : value);
  edits.joinNeighbours(element);
}

/** @param {number} host @param {number} from @param {number} to @param {string} name @param {string} value Empty to remove it. */
function applyFormat(host, from, to, name, value) {
  const [format, leaves] = [FORMATS[name], splitLeaves(host, from, to)];
  const declares = (/** @type {number} */ element) =>
    declaresByTag(element, format) || declaresInStyle(element, format);
  takeOut(host, leaves, declares, (element) => stripFormat(element, format));
  if (!value) return;
  renderedText(host);
  const lacking = leaves.filter((leaf) => !format.on || valueAt(leaf, name) !== value);
  for (const run of runsOf(host, lacking)) wrapRun(host, run, name, value);
}

/** @param {number} host @param {number} from @param {number} to */
function removeFormats(host, from, to) {
  const strip = (/** @type {number} */ element) => {
    const isSpent = is(element, FORMATTING_TAGS) || (is(element, 'span') && tree.attributeNames(element).length === 1);
    if (isSpent) edits.unwrap(element);
    else edits.changeAttribute(element, 'style', null);
  };
  takeOut(host, splitLeaves(host, from, to), (element) => is(element, `${FORMATTING_TAGS}, [style]`), strip);
}

/** @param {number} node @returns {Map<string, string>} the formats that are only on or off, which outlast a deletion */
const togglesAt = (node) =>
  new Map(Object.keys(FORMATS).flatMap((name) => (FORMATS[name].on ? [[name, valueAt(node, name)]] : [])));

module.exports = { FORMATS, applyFormat, removeFormats, settings, togglesAt, valueAt, valuesIn };
