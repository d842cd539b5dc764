'use strict';
// Elements as globals: https://html.spec.whatwg.org/#named-access-on-the-window-object
// Each name is a real property on the window's prototype chain. A proxy there would make every unknown global
// undefined, where it must be a ReferenceError.

const { EventTarget } = require('#web/events.js');
const { edits } = require('./mutations.js');
const { page } = require('./page.js');
const tree = require('./tree.native');
const { PAGE, wrap } = require('./wrappers.js');

/** @type {object} */
const windowProperties = Object.create(EventTarget.prototype, {
  [Symbol.toStringTag]: { value: 'WindowProperties', configurable: true },
});

/** @type {Set<string>} */
const namesOnDocument = new Set();

/** @param {string} name */
const childNamed = (name) => page.children.find((child) => child.name === name);

/**
 * @param {object} holder
 * @param {string} name
 */
function expose(holder, name) {
  /** @type {object | undefined} The only element of that name, when there had been `foundAt` edits to more than text. */
  let found;
  let foundAt = -1;
  Object.defineProperty(holder, name, {
    get() {
      if (foundAt === edits.count - edits.ofText && page.children.length === 0) return found;
      const child = holder === windowProperties && childNamed(name);
      if (child) return require('./cross-origin.js').windowProxyFor(child, page);
      const elements = tree.namedElements(name);
      if (elements.length !== 1) return require('./lists.js').liveElements(() => tree.namedElements(name));
      foundAt = edits.count - edits.ofText;
      return (found = wrap(elements[0]));
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
    configurable: true,
  });
}

/** @param {string} name The first element has got this name, or the last has lost it. */
function updateNamedAccess(name) {
  if (name in EventTarget.prototype) return;
  const elements = tree.namedElements(name);
  if (elements.length > 0 || childNamed(name)) expose(windowProperties, name);
  else Reflect.deleteProperty(windowProperties, name);

  // The document offers forms and images by their `name` too.
  if (
    elements.some((each) => tree.getAttribute(each, 'name') === name && tree.matches(each, 'form, img, embed, object'))
  ) {
    if (name in wrap(PAGE)) return;
    namesOnDocument.add(name);
    expose(wrap(PAGE), name);
  } else if (namesOnDocument.delete(name)) {
    Reflect.deleteProperty(wrap(PAGE), name);
  }
}

module.exports = { updateNamedAccess, windowProperties };
