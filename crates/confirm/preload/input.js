'use strict';

/**
 * A user's hands. Input is not awaited, so it can come while the page is busy. What cannot be done is thrown as text.
 * @param {(method: string, params: object) => Promise<any>} send
 * @param {Function} scenarioFunctions
 */
function inputOf(send, scenarioFunctions) {
  const CODES = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, Delete: 46 };
  const ARROWS = ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'];
  const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift'];
  let [point, held] = [{ x: 0, y: 0 }, {}];
  /** @param {string} type @param {object} [more] */
  const mouse = (type, more) => void send('Input.dispatchMouseEvent', { type, ...point, ...held, ...more });
  /** @param {string} expression */
  const evaluate = async (expression) =>
    (await send('Runtime.evaluate', { expression, returnByValue: true }))?.result.value;
  /** Tries until it gives no text. @param {(all: any, scope: object, ...given: any[]) => unknown} inPage @param {unknown[]} given */
  async function retry(inPage, ...given) {
    const all = `window[Symbol.for('scenario')] ??= (${scenarioFunctions})()`;
    const call = `(${inPage})(${all}, { document, hasShadowRoots: true }, ...${JSON.stringify(given)}) ?? true`;
    for (const end = Date.now() + 3000; ; await require('node:timers/promises').setTimeout(5)) {
      const result = (await evaluate(call)) ?? 'cannot be done: the page is still loading';
      if (typeof result !== 'string') return result;
      if (Date.now() > end) throw result;
    }
  }
  /** A selector whose element is hidden aims where it last did. @type {Record<string, typeof point>} */
  const formerPoints = {};
  /** @param {string} locator */
  async function aim(locator) {
    /** @type {Parameters<typeof retry>[0]} */
    const find = (all, scope, wanted, former) => {
      const found =
        (typeof wanted === 'string' && all.locate(wanted, scope)[0]) || all.findActionable(wanted, scope, true);
      if (typeof found === 'string') return `cannot click: ${found}`;
      found.scrollIntoViewIfNeeded();
      const { x, y, width, height } = found.getClientRects()[0] ?? found.getBoundingClientRect();
      return width
        ? { x: x + width / 2, y: y + height / 2 }
        : (former ?? `cannot click: ${all.describe(wanted)} is not displayed`);
    };
    point = formerPoints[locator] = await retry(find, JSON.parse(locator), formerPoints[locator]);
  }
  /** @type {Parameters<typeof retry>[0]} Gives whether the text is still to be typed. */
  const useControl = (all, scope, verb, locator, values) => {
    const found = all.findActionable(JSON.parse(locator), scope, true);
    if (typeof found === 'string') return `cannot ${verb}: ${found}`;
    const [control, { defaultView: window }] = [found.control ?? found, found.ownerDocument];
    const options = verb === 'select' ? all.findOptions(control, values) : control.focus();
    if (typeof options === 'string') return `cannot select in ${all.describe(JSON.parse(locator))}: ${options}`;
    if (verb === 'focus') return false;
    if (options) for (const option of control.options) option.selected = options.includes(option);
    else if (/^(color|date.*|month|range|time|week)$/.test(control.type))
      Reflect.set(Object.getPrototypeOf(control), 'value', values[0], control);
    else return window.document.execCommand('selectAll') || true;
    for (const type of ['input', 'change']) control.dispatchEvent(new window.Event(type, { bubbles: true }));
    return false;
  };
  /** @type {Record<string, (...given: string[]) => unknown>} */
  const input = {
    evaluate,
    check: (expectation) => retry((all, scope, wanted) => all.whyUnmet(wanted, scope), JSON.parse(expectation)),
    checkFinally: (expectation) => input.check(expectation),
    async fill(locator, text) {
      if (await retry(useControl, 'fill', locator, [text]))
        await (text ? send('Input.insertText', { text }) : input.pressKeys('Delete'));
    },
    select: (locator, ...values) => retry(useControl, 'select', locator, values),
    focus: (locator) => retry(useControl, 'focus', locator, []),
    goTo: (url) => evaluate(`location.href = ${JSON.stringify(url)}`),
    traverse: (delta) => evaluate(`history.go(${delta})`),
    pressOn: (locator) => aim(locator).then(() => input.pressButton('left')),
    moveTo: (locator) => aim(locator).then(() => mouse('mouseMoved')),
    moveAndPress: async (locator) => (await input.moveTo(locator), input.pressButton('left')),
    pressButton(which) {
      held = { button: which === 'right' ? 'right' : 'left', clickCount: which === 'second' ? 2 : 1 };
      mouse('mousePressed');
    },
    release: () => (mouse('mouseReleased'), (held = {})),
    typeKey: (key) => input.pressKeys(key === '\n' ? 'Enter' : key),
    pressKeys(keys) {
      const [key, ...others] = keys.split(/\+(?=.)/).reverse();
      const modifiers = others.reduce((bits, name) => bits | (1 << MODIFIERS.indexOf(name)), 0);
      const text = key === 'Enter' ? '\r' : [...key].length === 1 && modifiers % 8 === 0 ? key : undefined;
      const letter = /^[a-z\d ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0;
      const windowsVirtualKeyCode =
        Reflect.get(CODES, key) ?? (ARROWS.includes(key) ? 37 + ARROWS.indexOf(key) : letter);
      for (const type of ['keyDown', 'keyUp'])
        send('Input.dispatchKeyEvent', { type, key, text, modifiers, windowsVirtualKeyCode });
    },
    resize: (width, height) =>
      send('Emulation.setDeviceMetricsOverride', {
        width: +width,
        height: +height,
        deviceScaleFactor: 1,
        mobile: false,
      }),
    turnWheel: async (x, y) =>
      mouse('mouseWheel', await evaluate(`({ deltaX: ${x} - scrollX, deltaY: ${y} - scrollY })`)),
  };
  return input;
}

module.exports = inputOf;
