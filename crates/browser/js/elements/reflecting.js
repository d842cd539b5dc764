'use strict';
// The elements that only reflect attributes. They are made as this file loads, so that a snapshot holds them.

const { defineInterface } = require('#web/webidl.js');
const { reflect } = require('../nodes/reflect.js');
const { HTMLElement } = require('./html-element.js');
const { REFLECTING } = require('./reflecting-table.js');

/** @param {string} name */
function makeInterface(name) {
  const Class = class extends HTMLElement {};
  Object.defineProperty(Class, 'name', { value: name });
  if (REFLECTING[name]) reflect(Class, REFLECTING[name]);
  defineInterface(Class);
  return Class;
}

module.exports = Object.fromEntries(Object.keys(REFLECTING).map((name) => [name, makeInterface(name)]));
