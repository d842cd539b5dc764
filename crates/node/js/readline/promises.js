'use strict';
// `node:readline/promises`.

const { absentFunctions } = require('../modules/absent.js');
const { Interface: CallbackInterface, askForPromise } = require('./interface.js');

class Interface extends CallbackInterface {}
Object.defineProperty(Interface.prototype, 'question', { value: askForPromise, writable: true, configurable: true });

module.exports = {
  Interface,
  /** @param {ConstructorParameters<typeof Interface>} args */
  createInterface: (...args) => new Interface(...args),
  ...absentFunctions('readline/promises', ['Readline']),
};
