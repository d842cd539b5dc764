'use strict';
// The calls that a layer must make to one above it. Each window fills this in as it boots, in `boot-page.js`.

/**
 * @typedef {object} Hooks
 * @property {(kind: string) => typeof import('../nodes/node.js').Node} interfaceFor The class for a kind of node.
 * @property {(element: number, name: string, source: string | null) => void} handlerAttributeChanged
 * @property {() => void} blur Leaves nothing focused.
 * @property {(element: number, attribute: string) => void} focusedAttributeChanged
 * @property {(node: number) => typeof import('../editing/document.js')} editing As the node's window has it.
 * @property {() => void} enableValiditySelectors
 * @property {() => void} enableCssAnimations
 * @property {(realm: number) => void} bootWindow Makes the global object of a new realm a window.
 */

module.exports = /** @type {Hooks} */ ({});
