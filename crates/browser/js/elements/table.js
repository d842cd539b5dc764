'use strict';
// https://html.spec.whatwg.org/#tables

const { defineInterface } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { reflect } = require('../nodes/reflect.js');
const { liveElements } = require('../tree/lists.js');
const { insert, remove } = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const { HTML, idOf, oncePerNode, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

/**
 * @param {number} parent
 * @param {string} selector
 */
function childrenMatching(parent, selector) {
  return parent ? tree.childElements(parent).filter((child) => tree.matches(child, selector)) : [];
}

/** @param {number} parent A table, whose header rows come first and footer rows last, or one of its sections. */
function rowsIn(parent) {
  const parts = ['thead', 'tbody, tr', 'tfoot'].flatMap((selector) => childrenMatching(parent, selector));
  return parts.flatMap((part) => (tree.kindOf(part) === 'tr' ? [part] : childrenMatching(part, 'tr')));
}

/** @param {number} row */
function cellsIn(row) {
  return childrenMatching(row, 'td, th');
}

const rowsOf = oncePerNode((id) => liveElements(() => rowsIn(id)));
const cellsOf = oncePerNode((id) => liveElements(() => cellsIn(id)));
const bodiesOf = oncePerNode((id) => liveElements(() => childrenMatching(id, 'tbody')));

/**
 * @param {number} parent
 * @param {string} name
 * @param {number} next
 */
function add(parent, name, next) {
  const element = tree.createElement(tree.documentOf(parent), HTML, '', name);
  insert(parent, element, next, 'Node.insertBefore');
  return element;
}

/**
 * @param {number} index -1 means the end.
 * @param {number} last
 * @param {string} member
 */
function toPlace(index, last, member) {
  index |= 0;
  if (index >= -1 && index <= last) return index < 0 ? last : index;
  throw domError('IndexSizeError', member, `The index provided (${index}) is outside the range [-1, ${last}].`);
}

/**
 * @param {number[]} items
 * @param {number} index
 * @param {string} member
 */
function removeAt(items, index, member) {
  const item = items[toPlace(index, items.length - 1, member)];
  if (item) remove(item);
}

class HTMLTableElement extends HTMLElement {
  get rows() {
    return rowsOf(this);
  }

  get tBodies() {
    return bodiesOf(this);
  }

  get caption() {
    return wrapOrNull(childrenMatching(idOf(this), 'caption')[0]);
  }

  get tHead() {
    return wrapOrNull(childrenMatching(idOf(this), 'thead')[0]);
  }

  get tFoot() {
    return wrapOrNull(childrenMatching(idOf(this), 'tfoot')[0]);
  }

  createTHead() {
    return (
      this.tHead ?? wrap(add(idOf(this), 'thead', childrenMatching(idOf(this), ':not(caption, colgroup)')[0] ?? 0))
    );
  }

  createTFoot() {
    return this.tFoot ?? wrap(add(idOf(this), 'tfoot', 0));
  }

  createTBody() {
    const last = childrenMatching(idOf(this), 'tbody').at(-1);
    return wrap(add(idOf(this), 'tbody', last ? tree.nextSibling(last) : 0));
  }

  insertRow(index = -1) {
    const id = idOf(this);
    const rows = rowsIn(id);
    const next = rows[toPlace(index, rows.length, 'HTMLTableElement.insertRow')] ?? 0;
    const neighbour = next || rows.at(-1);
    const parent = neighbour ? tree.parent(neighbour) : (childrenMatching(id, 'tbody').at(-1) ?? add(id, 'tbody', 0));
    return wrap(add(parent, 'tr', next));
  }

  /** @param {number} index */
  deleteRow(index) {
    removeAt(rowsIn(idOf(this)), index, 'HTMLTableElement.deleteRow');
  }
}

class HTMLTableSectionElement extends HTMLElement {
  get rows() {
    return rowsOf(this);
  }

  insertRow(index = -1) {
    const rows = rowsIn(idOf(this));
    return wrap(add(idOf(this), 'tr', rows[toPlace(index, rows.length, 'HTMLTableSectionElement.insertRow')] ?? 0));
  }

  /** @param {number} index */
  deleteRow(index) {
    removeAt(rowsIn(idOf(this)), index, 'HTMLTableSectionElement.deleteRow');
  }
}

class HTMLTableRowElement extends HTMLElement {
  get cells() {
    return cellsOf(this);
  }

  get rowIndex() {
    return rowsIn(tree.closest(idOf(this), 'table')).indexOf(idOf(this));
  }

  get sectionRowIndex() {
    return rowsIn(tree.parent(idOf(this))).indexOf(idOf(this));
  }

  insertCell(index = -1) {
    const cells = cellsIn(idOf(this));
    return wrap(add(idOf(this), 'td', cells[toPlace(index, cells.length, 'HTMLTableRowElement.insertCell')] ?? 0));
  }

  /** @param {number} index */
  deleteCell(index) {
    removeAt(cellsIn(idOf(this)), index, 'HTMLTableRowElement.deleteCell');
  }
}

class HTMLTableCellElement extends HTMLElement {
  get cellIndex() {
    return cellsIn(tree.parent(idOf(this))).indexOf(idOf(this));
  }
}

reflect(HTMLTableElement, 'border width');
reflect(HTMLTableCellElement, 'colSpan:integer:1 rowSpan:integer:1 headers abbr scope');

module.exports = { HTMLTableCellElement, HTMLTableElement, HTMLTableRowElement, HTMLTableSectionElement };
for (const Class of Object.values(module.exports)) defineInterface(Class);
