'use strict';
// https://html.spec.whatwg.org/#the-innertext-idl-attribute

const tree = require('../tree/tree.native');
const { computedValue, isRendered } = require('./cascade.native');
const { IN_CLOSED_DETAILS, isShown } = require('./visibility.js');

/** @param {string} text @param {string} transform */
function inCase(text, transform) {
  if (transform === 'capitalize') return text.replace(/(?<=^|\s)\S/g, (letter) => letter.toUpperCase());
  return transform === 'uppercase' ? text.toUpperCase() : transform === 'lowercase' ? text.toLowerCase() : text;
}

/**
 * Gathers text as lines are laid out: white space collapses, and the line breaks around blocks merge.
 */
class TextFlow {
  text = '';
  #breaks = 0;
  #space = false;
  #atLineStart = true;

  /** @param {string} data */
  addCollapsing(data) {
    for (const [index, word] of data.split(/[\t\n\f\r ]+/).entries()) {
      this.#space ||= index > 0;
      this.addExactly(word);
    }
  }

  /** @param {string} data */
  addExactly(data) {
    if (!data) return;
    if (this.#breaks > 0) this.text += this.text && '\n'.repeat(this.#breaks);
    else if (this.#space && !this.#atLineStart && !/^[\n\t]/.test(data)) this.text += ' ';
    this.text += data;
    this.#breaks = 0;
    this.#space = false;
    this.#atLineStart = /[\n\t]$/.test(data);
  }

  /** @param {number} count */
  requireBreaks(count) {
    this.#breaks = Math.max(this.#breaks, count);
  }
}

/**
 * https://html.spec.whatwg.org/#rendered-text-collection-steps
 * @param {number} root
 */
function innerText(root) {
  if (!isShown(root)) return tree.text(root);
  const flow = new TextFlow();
  /** Nodes to enter and, as negative numbers, elements to leave. */
  const steps = tree.children(root).reverse();
  for (let step = steps.pop(); step; step = steps.pop()) {
    const node = Math.abs(step);
    const kind = tree.kindOf(node);
    if (kind === '#text') {
      const style = (/** @type {string} */ name) => computedValue(tree.parent(node), name);
      const text = style('visibility') === 'visible' ? inCase(tree.text(node), style('text-transform')) : '';
      if (style('white-space-collapse') === 'preserve') flow.addExactly(text);
      else flow.addCollapsing(text);
    } else if (kind === 'br') {
      flow.addExactly('\n');
    } else if (kind !== 'textarea' && isRendered(node) && !tree.matches(node, IN_CLOSED_DETAILS)) {
      flow.requireBreaks(
        kind === 'p' ? 2 : Number(!/^(inline|contents|table-cell|table-.*-group)/.test(computedValue(node, 'display'))),
      );
      if (step > 0) steps.push(-node, ...tree.children(node).reverse());
      else if (tree.matches(node, ':is(td, th):not(:last-child)')) flow.addExactly('\t');
    }
  }
  return flow.text;
}

module.exports = { innerText };
