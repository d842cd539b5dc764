'use strict';
// Checks what a scenario expects, and says what is there instead.

const {
  collapse,
  describe,
  describeInstead,
  isEnabled,
  isVisible,
  listOf,
  locate,
  quote,
  textOf,
} = require('./locators.js');

/**
 * @import { Element } from './roles.js'
 * @import { Locator, Scope } from './locators.js'
 * @typedef {{ expect?: Locator, expectUrl?: string } & Record<string, any>} Expectation
 * @typedef {[wanted: string, actual: string] | false} Mismatch
 */

/** @param {string | string[]} texts */
const show = (texts) => (Array.isArray(texts) ? listOf(texts) : quote(texts));

/** @param {string} what @param {string | string[]} wanted @param {string | string[]} actual @returns {Mismatch} */
const compare = (what, wanted, actual) =>
  JSON.stringify(wanted) !== JSON.stringify(actual) && [`have the ${what} ${show(wanted)}`, `it has ${show(actual)}`];

/** @param {string} state @param {boolean} wanted @param {boolean} actual @returns {Mismatch} */
const compareState = (state, wanted, actual) =>
  wanted !== actual && [`be ${wanted ? '' : 'not '}${state}`, `it is${actual ? '' : ' not'}`];

/** @param {Element} element @param {boolean} asList */
function valueOf(element, asList) {
  const chosen = asList && element.selectedOptions;
  return chosen ? Array.from(chosen, (/** @type {Element} */ option) => option.value) : `${element.value}`;
}

/** Each is about one element. @type {Record<string, (element: Element, wanted: any) => Mismatch>} */
const OF_ELEMENT = {
  text: (element, wanted) => compare('text', collapse(wanted), textOf(element)),
  contains: (element, wanted) =>
    !textOf(element).includes(collapse(wanted)) && [
      `contain ${quote(wanted)}`,
      `its text is ${quote(textOf(element))}`,
    ],
  matches: (element, wanted) =>
    !new RegExp(wanted).test(textOf(element)) && [`match /${wanted}/`, `its text is ${quote(textOf(element))}`],
  value: (element, wanted) =>
    'value' in element
      ? compare('value', wanted, valueOf(element, Array.isArray(wanted)))
      : [`have the value ${show(wanted)}`, `a <${element.localName}> has none`],
  visible: (element, wanted) => compareState('visible', wanted, isVisible(element)),
  checked: (element, wanted) =>
    compareState('checked', wanted, element.checked ?? element.getAttribute('aria-checked') === 'true'),
  enabled: (element, wanted) => compareState('enabled', wanted, isEnabled(element)),
  focused: (element, wanted) => compareState('focused', wanted, element.getRootNode().activeElement === element),
  attributes(element, wanted) {
    const name = Object.keys(wanted).find((each) => element.getAttribute(each) !== wanted[each]);
    /** @param {string | null} value */
    const showValue = (value) => (value === null ? `no ${name}` : `${name}=${quote(value)}`);
    return name !== undefined && [`have ${showValue(wanted[name])}`, `it has ${showValue(element.getAttribute(name))}`];
  },
};

/** @param {Element[]} found */
function describeAll(found) {
  const count = found.length === 1 ? '1 element matches' : `${found.length} elements match`;
  return found.length === 0
    ? 'no element matches'
    : `${count}, with the text ${listOf(found.map((each) => textOf(each)))}`;
}

/** @param {string} field @param {any} wanted @param {Element[]} found @returns {Mismatch} */
function mismatchOf(field, wanted, found) {
  if (field === 'count') return found.length !== wanted && [`match ${wanted}`, describeAll(found)];
  if (field === 'absent') return found.length > 0 === wanted && [wanted ? 'be absent' : 'exist', describeAll(found)];
  if (field === 'visible' && !wanted) return compareState('visible', false, found.some(isVisible));
  if (field === 'text' && Array.isArray(wanted))
    return compare(
      'texts',
      wanted.map(collapse),
      found.map((each) => textOf(each)),
    );
  if (field === 'visible' && found.length > 0) return compareState('visible', true, found.some(isVisible));
  if (found.length === 1) return OF_ELEMENT[field](found[0], wanted);
  return [
    field === 'visible' ? 'be visible' : `be one element, with "${field}": ${JSON.stringify(wanted)}`,
    describeAll(found),
  ];
}

/** @param {Expectation} expectation @param {Scope} scope @returns {string | undefined} nothing if it holds */
function whyUnmet({ expect: locator, expectUrl, ...fields }, scope) {
  const url = scope.document.URL;
  const path = url.replace(/^\w+:\/\/[^/]*/, '');
  if (expectUrl !== undefined && expectUrl !== url && expectUrl !== path)
    return `expected the URL ${quote(expectUrl)}, but it is ${quote(expectUrl.startsWith('/') ? path : url)}`;
  if (locator === undefined) return undefined;
  const found = locate(locator, scope);
  for (const [field, wanted] of Object.entries(Object.keys(fields).length > 0 ? fields : { visible: true })) {
    const mismatch = mismatchOf(field, wanted, found);
    const instead = mismatch && found.length === 0 ? `. ${describeInstead(locator, scope)}` : '';
    if (mismatch) return `expected ${describe(locator)} to ${mismatch[0]}, but ${mismatch[1]}${instead}`;
  }
  return undefined;
}

module.exports = { whyUnmet };
