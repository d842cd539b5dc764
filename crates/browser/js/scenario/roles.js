'use strict';
// The role and the accessible name of an element: https://w3c.github.io/html-aam/ and https://w3c.github.io/accname/
// Like the rest of this folder, it uses only the standard DOM, since `--confirm` also runs it in Chromium.

/** @typedef {any} Element */

const NAMED = ':is([aria-label], [aria-labelledby], [title])';
const IN_SECTION = ':is(article, aside, main, nav, section) *';
const TEXT_FIELD = 'input:is(:not([type]), [type=""], [type=text i], [type=email i], [type=tel i], [type=url i])';
const LIST_BOX = ':is([multiple], [size]:not([size="0"], [size="1"]))';

/** The elements that have each role without saying so. @type {Record<string, string | undefined>} */
const IMPLICIT = {
  article: 'article',
  banner: `header:not(${IN_SECTION})`,
  blockquote: 'blockquote',
  button: 'button, input:is([type=button i], [type=submit i], [type=reset i], [type=image i], [type=file i])',
  caption: 'caption',
  cell: 'td',
  checkbox: 'input[type=checkbox i]',
  code: 'code',
  columnheader: 'th:not([scope=row i])',
  combobox: `select:not(${LIST_BOX}), :is(${TEXT_FIELD}, input[type=search i])[list]`,
  complementary: 'aside',
  contentinfo: `footer:not(${IN_SECTION})`,
  definition: 'dd',
  dialog: 'dialog',
  emphasis: 'em',
  figure: 'figure',
  form: `form${NAMED}`,
  group: 'details, fieldset, optgroup, address',
  heading: 'h1, h2, h3, h4, h5, h6',
  img: 'img:not([alt=""]), svg',
  link: ':is(a, area)[href]',
  list: 'ul, ol, menu',
  listbox: `select${LIST_BOX}, datalist`,
  listitem: 'li',
  main: 'main',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  radio: 'input[type=radio i]',
  region: `section${NAMED}`,
  row: 'tr',
  rowgroup: 'thead, tbody, tfoot',
  rowheader: 'th[scope=row i]',
  search: 'search',
  searchbox: 'input[type=search i]:not([list])',
  separator: 'hr',
  slider: 'input[type=range i]',
  spinbutton: 'input[type=number i]',
  status: 'output',
  strong: 'strong',
  table: 'table',
  term: 'dt, dfn',
  textbox: `textarea, ${TEXT_FIELD}:not([list]), input[type=password i]`,
  time: 'time',
};

const NAMED_BY_CONTENT = new Set(
  `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
  rowheader switch tab tooltip treeitem`.split(/\s+/),
);
const CAPTION = ':scope:is(fieldset, table, figure, svg) > :is(legend, caption, figcaption, title)';

/** @param {string} role */
function selectorOf(role) {
  const explicit = `:is([role=${JSON.stringify(role)} i], [role^=${JSON.stringify(`${role} `)} i])`;
  return Object.hasOwn(IMPLICIT, role) ? `${explicit}, :is(${IMPLICIT[role]}):is(:not([role]), [role=""])` : explicit;
}

/** @param {Element} element Its parent as it is rendered. */
const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host;

/** As they are rendered. A slot gives way to what it shows. @param {Element} element @returns {Element[]} */
function childrenOf(element) {
  const assigned = element.localName === 'slot' ? element.assignedNodes() : [];
  const nodes = assigned.length > 0 ? assigned : Array.from((element.shadowRoot ?? element).childNodes);
  return nodes.flatMap((/** @type {Element} */ node) => (node.localName === 'slot' ? childrenOf(node) : [node]));
}

/** @param {Element} element */
const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);

/** @param {Element} element */
const hidesItself = (element) => element.getAttribute('aria-hidden') === 'true' || styleOf(element).display === 'none';

/** Whether it is left out of the accessibility tree. @param {Element} element */
function isHidden(element) {
  for (let each = element; each; each = parentOf(each))
    if (hidesItself(each) || each.matches('details:not([open]) > :not(summary)')) return true;
  return styleOf(element).visibility !== 'visible';
}

/** @param {Element} element @returns {Element[]} */
function labellersOf(element) {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  return ids.flatMap((/** @type {string} */ id) => element.getRootNode().getElementById(id) ?? []);
}

/** @param {Element} element @param {Set<Element>} visited @returns {string} */
function contentOf(element, visited) {
  const partOf = (/** @type {Element} */ child) => {
    if (child.nodeType !== child.ELEMENT_NODE) return child.nodeType === child.TEXT_NODE ? child.data : '';
    if (hidesItself(child)) return '';
    const name = nameOf(child, true, visited);
    return styleOf(child).display === 'inline' && child.localName !== 'br' ? name : ` ${name} `;
  };
  return childrenOf(element).map(partOf).join('');
}

/** @param {Element} element @param {boolean} usesContent @param {Set<Element>} visited @returns {string} */
function nameOf(element, usesContent, visited) {
  if (visited.has(element)) return '';
  const isRoot = visited.size === 0;
  visited.add(element);
  /** @param {Element[]} others */
  const namesOf = (others) =>
    others.map((each) => (each === element ? contentOf(each, visited) : nameOf(each, true, visited))).join(' ');
  const sources = [
    () => isRoot && namesOf(labellersOf(element)),
    () => element.getAttribute('aria-label'),
    () => isRoot && namesOf(Array.from(element.labels ?? [])),
    () =>
      element.matches('input:is([type=button i], [type=submit i], [type=reset i])') && (element.value || element.type),
    () => element.matches('img, area, input[type=image i]') && element.getAttribute('alt'),
    () => element.matches('fieldset, table, figure, svg') && element.querySelector(CAPTION)?.textContent,
    () => usesContent && contentOf(element, visited),
    () => element.getAttribute('title'),
    () => element.getAttribute('placeholder'),
  ];
  for (const source of sources) {
    const name = source();
    if (name && name.trim()) return name;
  }
  return '';
}

/** @param {Element} element @param {string} role */
const accessibleName = (element, role) => nameOf(element, NAMED_BY_CONTENT.has(role), new Set());

module.exports = { accessibleName, childrenOf, isHidden, labellersOf, parentOf, selectorOf, styleOf };
