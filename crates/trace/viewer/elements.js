// Making elements. Text only ever goes in as text.

/**
 * @param {string} kind A tag and its classes, as in `div.row.lit`.
 * @param {Record<string, unknown>} [properties] One with a dash in its name is an attribute.
 * @param {(Node | string | false)[]} children
 */
export function make(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split('.');
  const element = document.createElement(tag);
  element.className = classes.join(' ');
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes('-')) element.setAttribute(name, `${value}`);
    else Reflect.set(element, name, value);
  }
  element.append(...children.filter((child) => child !== false));
  return element;
}

/** @param {string} name Its class. @param {string} title @param {HTMLElement} body @param {HTMLElement[]} tools */
export function section(name, title, body, ...tools) {
  body.classList.add('body');
  // It may scroll, so a keyboard must reach it.
  body.tabIndex = 0;
  return make(`section.${name}`, { 'aria-label': title }, make('h2', {}, title, ...tools), body);
}

/** @param {string} text */
export const nothing = (text) => make('div.nothing', {}, text);

/** @param {number} microseconds */
export const milliseconds = (microseconds) => `${Math.floor(microseconds / 1000).toLocaleString('en')} ms`;

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Scrolls `box` alone, where `scrollIntoView` would move the page too. @param {HTMLElement} box @param {Element} part */
export function reveal(box, part) {
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom + inner.height > outer.bottom)
    box.scrollTop += inner.top - outer.top - outer.height / 2;
}
