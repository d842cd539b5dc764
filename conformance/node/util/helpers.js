// about: inherits links prototypes, deprecate warns once, styleText nests, and aborted resolves after the abort.
// order: fixed
const util = require('node:util');

function Base() {}
function Derived() {}
util.inherits(Derived, Base);
console.log(new Derived() instanceof Base, Derived.super_ === Base);

process.removeAllListeners('warning');
process.on('warning', ({ name, code, message }) => console.log(name, code, message));
const old = util.deprecate((a, b) => a + b, 'use the new one', 'DEP_OLD');
console.log(old(1, 2), old(3, 4), old.length, util.debuglog('unselected').enabled);

const style = (format, text) => util.styleText(format, text, { validateStream: false });
const styled = style(['bold', 'red'], `a${style('blue', 'b')}${style('dim', 'c')}d`);
console.log(JSON.stringify([styled, style('#f80', 'e')]), util.stripVTControlCharacters(`${styled}\x1b[2K\x1b]8;;link\x07`));
console.log(util.formatWithOptions({ depth: 0 }, '%O', { a: {} }, [[1]]), new util.TextEncoder().encode('é'));

function caller() {
  return util.getCallSites(1)[0];
}
console.log(caller().functionName, caller().lineNumber);

const controller = new AbortController();
util.aborted(controller.signal, controller).then(() => console.log('aborted'));
controller.abort();
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3)).then(() => console.log(4));
