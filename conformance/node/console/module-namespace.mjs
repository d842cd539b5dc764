// about: A module namespace prints its bindings, and marks those that are not yet initialised.
// order: fixed
import * as other from './res/exports.mjs';
import * as self from './module-namespace.mjs';

console.log(other, [[[other]]]);
console.log(self);
export const late = 1;
console.log(self);
