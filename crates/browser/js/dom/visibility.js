'use strict';
// What is shown, as far as markup and inline styles tell. Style sheets are not consulted.

const tree = require('./tree.native');

const NEVER_SHOWN =
  '[hidden], head, script, style, template, title, noscript, datalist, dialog:not([open]), input[type=hidden]';
const FOLDED_AWAY = 'details:not([open]) > :not(summary)';
const BLOCKS =
  'address, article, aside, blockquote, caption, dd, details, div, dl, dt, fieldset, figcaption, figure, ' +
  'footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav, ol, option, pre, ' +
  'section, summary, table, tr, ul';

/** @param {number} element */
function hidesItself(element) {
  if (tree.matches(element, NEVER_SHOWN) || tree.matches(element, FOLDED_AWAY)) return true;
  return (
    tree.getAttribute(element, 'style') !== null && require('./style.js').inlineValue(element, 'display') === 'none'
  );
}

/** @param {number} element */
function isShown(element) {
  return tree.isInPage(element) && !tree.lineage(element).some(hidesItself);
}

/**
 * Gathers text as lines are laid out: white space collapses, and the breaks that blocks ask for overlap.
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
      if (tree.closest(node, 'pre')) flow.addExactly(tree.text(node));
      else flow.addCollapsing(tree.text(node));
    } else if (kind === 'br') {
      flow.addExactly('\n');
    } else if (kind !== '#comment' && kind !== 'textarea' && !hidesItself(node)) {
      flow.requireBreaks(kind === 'p' ? 2 : Number(tree.matches(node, BLOCKS)));
      if (step > 0) steps.push(-node, ...tree.children(node).reverse());
      else if (tree.matches(node, ':is(td, th):not(:last-child)')) flow.addExactly('\t');
    }
  }
  return flow.text;
}

module.exports = { innerText, isShown };
