'use strict';
// Finds the elements that a scenario names, by the rules of Playwright's locators.

const { accessibleName, childrenOf, isHidden, labellersOf, parentOf, selectorOf, styleOf } = require('./roles.js');

/**
 * @import { Element } from './roles.js'
 * @typedef {'role' | 'name' | 'label' | 'text' | 'placeholder' | 'alt' | 'title' | 'testId' | 'css' | 'hasText'} TextField
 * @typedef {{ [field in TextField]?: string | null } & { exact?: boolean, within?: Locator | null, nth?: number | null }} Description
 * @typedef {string | Description} Locator
 * @typedef {{ document: Element, hasShadowRoots: boolean }} Scope Looking for shadow roots visits every element.
 */

const LABELLED = 'button, input, meter, output, progress, select, textarea, [aria-label], [aria-labelledby]';
const WITHOUT_TEXT = new Set(['script', 'style', 'noscript', 'template']);
const MOST_SHOWN = 10;

/** @param {string} text */
const collapse = (text) => text.replaceAll('\u200b', '').replace(/\s+/g, ' ').trim();

/** @param {Element} node @param {Map<Element, string>} known @returns {string} */
function rawTextOf(node, known) {
  if (node.nodeType !== node.ELEMENT_NODE) return node.nodeType === node.TEXT_NODE ? node.data : '';
  let text = known.get(node);
  if (text === undefined) {
    const children = WITHOUT_TEXT.has(node.localName) ? [] : childrenOf(node);
    text = children.map((child) => rawTextOf(child, known)).join('');
    known.set(node, node.matches('input:is([type=button i], [type=submit i])') ? (text = node.value) : text);
  }
  return `${text}`;
}

/** @param {Element} element */
const textOf = (element, known = new Map()) => collapse(rawTextOf(element, known));

/** @param {Element} element @returns {boolean} */
function isVisible(element) {
  if (element.matches('select option')) return isVisible(element.closest('select'));
  const { display, visibility } = styleOf(element);
  if (display === 'contents') return Array.from(element.children).some(isVisible) || textOf(element) !== '';
  if (visibility !== 'visible' || !element.checkVisibility()) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** @param {Element} element */
const isEnabled = (element) => !element.matches(':disabled') && !element.closest('[aria-disabled=true]');

/** @param {Element} ancestor @param {Element} element */
function isWithin(ancestor, element) {
  for (let each = parentOf(element); each; each = parentOf(each)) if (each === ancestor) return true;
  return false;
}

/** Also looks in open shadow roots. @param {Element} root @param {string} selector @param {Scope} scope @returns {Element[]} */
function queryAll(root, selector, scope) {
  const found = Array.from(root.querySelectorAll(selector));
  const hosts = scope.hasShadowRoots ? [root, ...root.querySelectorAll('*')].filter((each) => each.shadowRoot) : [];
  return found.concat(hosts.flatMap((host) => queryAll(host.shadowRoot, selector, scope)));
}

/** @param {Element} element @returns {string[]} */
function labelsOf(element) {
  const [labellers, own] = [labellersOf(element), element.getAttribute('aria-label')];
  if (labellers.length === 0 && own?.trim()) return [own];
  return Array.from(labellers.length > 0 ? labellers : (element.labels ?? []), (label) => textOf(label));
}

/** @param {Description} description The elements that could match it. */
function candidatesOf({ css, role, testId, label, placeholder, alt, title }) {
  const attribute = Object.entries({ placeholder, alt, title }).find(([, text]) => text != null)?.[0];
  if (role != null) return selectorOf(role.toLowerCase());
  if (testId != null) return '[data-testid]';
  return css ?? (label != null ? LABELLED : attribute ? `[${attribute}]` : 'body, :is(body, :host) :not(slot)');
}

/** @param {Locator} locator @param {Scope} scope @returns {Element[]} */
function locate(locator, scope) {
  if (typeof locator === 'string') return queryAll(scope.document, locator, scope);
  const { role, exact, within, nth } = locator;
  const texts = new Map();
  /** @param {string | null} actual @param {string} wanted */
  const fits = (actual, wanted) =>
    actual !== null &&
    (exact
      ? collapse(actual) === collapse(wanted)
      : collapse(actual).toLowerCase().includes(collapse(wanted).toLowerCase()));
  /** @param {Element} element @param {string} wanted */
  const hasText = (element, wanted) =>
    element.nodeType === element.ELEMENT_NODE && fits(rawTextOf(element, texts), wanted);
  /** The cheap ones come first. @type {Record<TextField, (element: Element, wanted: string) => boolean>} */
  const tests = {
    css: (element, wanted) => element.matches(wanted),
    testId: (element, wanted) => element.getAttribute('data-testid') === wanted,
    placeholder: (element, wanted) => fits(element.getAttribute('placeholder'), wanted),
    alt: (element, wanted) => fits(element.getAttribute('alt'), wanted),
    title: (element, wanted) => fits(element.getAttribute('title'), wanted),
    hasText,
    text: (element, wanted) => hasText(element, wanted) && !childrenOf(element).some((child) => hasText(child, wanted)),
    label: (element, wanted) => labelsOf(element).some((label) => fits(label, wanted)),
    name: (element, wanted) => fits(accessibleName(element, `${role}`.toLowerCase()), wanted),
    role: (element) => !isHidden(element),
  };
  const roots = within == null ? [scope.document] : locate(within, scope);
  let found = [...new Set(roots.flatMap((root) => queryAll(root, candidatesOf(locator), scope)))];
  for (const [field, test] of Object.entries(tests)) {
    const wanted = locator[/** @type {TextField} */ (field)];
    if (wanted != null) found = found.filter((element) => test(element, wanted));
  }
  return nth == null ? found : [found.at(nth)].filter(Boolean);
}

/** As the scenario has it. @param {Locator} locator */
const describe = (locator) =>
  typeof locator === 'string'
    ? `'${locator}'`
    : JSON.stringify(locator, (_, value) => (value === null || value === false ? undefined : value));

/** @param {string[]} texts */
function listOf(texts) {
  const shown = texts.slice(0, MOST_SHOWN).map(quote);
  return `[${[...shown, ...(texts.length > MOST_SHOWN ? ['...'] : [])].join(', ')}]`;
}

/** @param {string} text */
const quote = (text) => JSON.stringify(text.length > 300 ? `${text.slice(0, 300)}...` : text);

/** What the page has in place of an element that is missing. @param {Locator} locator @param {Scope} scope */
function describeInstead(locator, scope) {
  const { role, label } = typeof locator === 'string' ? { role: null, label: null } : locator;
  const others =
    role != null
      ? locate({ role }, scope).map((element) => collapse(accessibleName(element, role)))
      : label != null && queryAll(scope.document, LABELLED, scope).flatMap(labelsOf);
  if (others && others.length > 0)
    return `The page has ${role != null ? 'that role with the names' : 'the labels'} ${listOf(others)}`;
  return `The page's text is ${quote(scope.document.body ? textOf(scope.document.body) : '')}`;
}

/** Whether an animation is about to move it, or one of its ancestors. @param {Element} element */
function isMoving(element) {
  const moves = (/** @type {object} */ frame) =>
    Object.keys(frame).some((name) =>
      /^(transform|translate|scale|rotate|inset|left|right|top|bottom|margin)|(width|height)$/i.test(name),
    );
  return element.ownerDocument
    .getAnimations()
    .some(
      (/** @type {any} */ { playState, effect }) =>
        playState === 'running' &&
        effect?.getComputedTiming().endTime < Infinity &&
        !effect.pseudoElement &&
        (effect.target === element || isWithin(effect.target, element)) &&
        effect.getKeyframes().some(moves),
    );
}

/**
 * The one element that a user could act on.
 * @param {Locator} locator @param {Scope} scope @param {boolean} mustBeEnabled
 * @returns {Element | string} or why there is none
 */
function findActionable(locator, scope, mustBeEnabled) {
  const [found, name] = [locate(locator, scope), describe(locator)];
  if (found.length === 0) return `no element matches ${name}. ${describeInstead(locator, scope)}`;
  if (found.length > 1 && typeof locator !== 'string')
    return `${name} matches ${found.length} elements, with the texts ${listOf(found.map((each) => textOf(each)))}. Add "exact", "within" or "nth"`;
  if (!isVisible(found[0])) return `${name} is not visible`;
  if (mustBeEnabled && !isEnabled(found[0])) return `${name} is disabled`;
  return isMoving(found[0]) ? `${name} is still moving` : found[0];
}

/** @param {Element} select @param {string[]} wanted Values or labels. @returns {Element[] | string} or why one is missing */
function findOptions(select, wanted) {
  const options = Array.from(select.options).filter(isEnabled);
  const found = wanted.map(
    (text) => options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text),
  );
  const missing = wanted.find((_, index) => !found[index]);
  if (missing === undefined) return found;
  return `it has no option ${quote(missing)}, only ${listOf(options.map(({ label }) => label))}`;
}

module.exports = {
  collapse,
  describe,
  describeInstead,
  findActionable,
  findOptions,
  isEnabled,
  isVisible,
  listOf,
  locate,
  quote,
  textOf,
};
