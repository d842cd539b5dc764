'use strict';
// The event interfaces that only pages have: https://w3c.github.io/uievents/

const { Event, isEventTarget, stateOf } = require('#web/events.js');
const { defineInterface, requireArguments, typeError } = require('#web/webidl.js');
const { illegalInvocation, include } = require('../base/idl.js');
const { findId } = require('../tree/wrappers.js');

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {new (type: string, init?: Fields) => InstanceType<typeof Event>} EventClass
 */

/** @type {WeakMap<object, Fields>} */
const fieldsByEvent = new WeakMap();

/** @param {object} event */
const fieldsOf = (event) => fieldsByEvent.get(event) ?? illegalInvocation();

/**
 * @param {unknown} value
 * @param {unknown} fallback Its type is the field's type.
 */
function convert(value, fallback) {
  if (value === undefined) return fallback;
  if (typeof fallback === 'boolean') return !!value;
  if (typeof fallback === 'number') return Number(value) || 0;
  return typeof fallback === 'string' ? `${value}` : value;
}

/**
 * An event class whose fields come from its init dictionary and are read-only.
 * @param {string} name
 * @param {EventClass} Parent
 * @param {Fields} defaults
 * @returns {EventClass}
 */
function defineEvent(name, Parent, defaults) {
  const Class = class extends Parent {
    /**
     * @param {string} type
     * @param {Fields} [init]
     */
    constructor(type, init = undefined) {
      requireArguments(arguments.length, 1, name);
      super(type, init);
      if ('view' in defaults && init?.view != null && !isEventTarget(init.view))
        throw typeError(name, "Failed to convert value to 'Window'.");
      const fields = fieldsByEvent.get(this) ?? {};
      for (const field in defaults) fields[field] = convert(init?.[field], defaults[field]);
      fieldsByEvent.set(this, fields);
      if ('relatedTarget' in defaults) stateOf(this).relatedTarget = fields.relatedTarget;
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  for (const field in defaults) {
    Object.defineProperty(Class.prototype, field, {
      get() {
        return field === 'relatedTarget' ? stateOf(this).relatedTarget : fieldsOf(this)[field];
      },
      configurable: true,
    });
  }
  defineInterface(Class);
  return Class;
}

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const COORDINATES = { screenX: 0, screenY: 0, clientX: 0, clientY: 0, movementX: 0, movementY: 0 };

const UIEvent = defineEvent('UIEvent', Event, { view: null, detail: 0, which: 0 });
const MouseEvent = defineEvent('MouseEvent', UIEvent, {
  ...COORDINATES,
  ...MODIFIERS,
  button: 0,
  buttons: 0,
  relatedTarget: null,
});
const KeyboardEvent = defineEvent('KeyboardEvent', UIEvent, {
  ...MODIFIERS,
  key: '',
  code: '',
  location: 0,
  repeat: false,
  isComposing: false,
  charCode: 0,
  keyCode: 0,
});

const Modifiers = {
  /** @param {string} key */
  getModifierState(key) {
    const field = Reflect.get({ Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' }, key);
    return fieldsOf(this)[field] === true;
  },
};

/**
 * Makes a legacy method such as `initMouseEvent`, which sets an event's fields again.
 * @param {string} method
 * @param {string} names The fields that its arguments after the first three set.
 */
const initializer = (method, names) => ({
  /** @this {InstanceType<typeof Event>} @param {string} type @param {...unknown} values */
  [method](type, bubbles = false, cancelable = false, ...values) {
    if (!stateOf(this).reinitialize(type, bubbles, cancelable)) return;
    const fields = fieldsOf(this);
    for (const [index, field] of names.split(' ').entries()) fields[field] = convert(values[index], fields[field]);
    stateOf(this).relatedTarget = fields.relatedTarget;
  },
});
include(UIEvent, initializer('initUIEvent', 'view detail'));
include(KeyboardEvent, initializer('initKeyboardEvent', 'view key location ctrlKey altKey shiftKey metaKey'));
include(
  MouseEvent,
  initializer(
    'initMouseEvent',
    'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget',
  ),
);

const { clientX, clientY } = Object.getOwnPropertyDescriptors(MouseEvent.prototype);
Object.defineProperties(MouseEvent.prototype, { x: clientX, y: clientY });

/** @param {any} event @param {0 | 1} axis */
const inPage = (event, axis) =>
  event[axis ? 'clientY' : 'clientX'] + require('../style/geometry.js').windowPosition()[axis];

/** @param {any} event @param {0 | 1} axis Measures from the padding box of the event's target. */
function inTarget(event, axis) {
  const target = findId(event.target);
  const rect =
    target && require('../style/geometry.js').layOut(target) && require('../style/layout.native').boundingRect(target);
  if (!rect) return inPage(event, axis);
  return (
    event[axis ? 'clientY' : 'clientX'] - rect[axis] - (require('../style/layout.native').edges(target)?.[1][axis] ?? 0)
  );
}

include(MouseEvent, Modifiers, {
  get pageX() {
    return inPage(this, 0);
  },

  get pageY() {
    return inPage(this, 1);
  },

  get offsetX() {
    return inTarget(this, 0);
  },

  get offsetY() {
    return inTarget(this, 1);
  },

  get which() {
    return Number(fieldsOf(this).button) + 1;
  },
});
include(KeyboardEvent, Modifiers, {
  get which() {
    return fieldsOf(this).keyCode;
  },
});

/** @type {WeakMap<object, object[]>} What the edit that an event announces would change, while it is dispatched. */
const targetRanges = new WeakMap();
const InputEvent = defineEvent('InputEvent', UIEvent, {
  data: null,
  dataTransfer: null,
  inputType: '',
  isComposing: false,
});
include(InputEvent, {
  getTargetRanges() {
    return Array.from(targetRanges.get(this) ?? []);
  },
});

module.exports = {
  ClipboardEvent: defineEvent('ClipboardEvent', Event, { clipboardData: null }),
  CompositionEvent: defineEvent('CompositionEvent', UIEvent, { data: '' }),
  DragEvent: defineEvent('DragEvent', MouseEvent, { dataTransfer: null }),
  FocusEvent: defineEvent('FocusEvent', UIEvent, { relatedTarget: null }),
  FormDataEvent: defineEvent('FormDataEvent', Event, { formData: null }),
  HashChangeEvent: defineEvent('HashChangeEvent', Event, { oldURL: '', newURL: '' }),
  InputEvent,
  KeyboardEvent,
  MouseEvent,
  PageTransitionEvent: defineEvent('PageTransitionEvent', Event, { persisted: false }),
  PointerEvent: defineEvent('PointerEvent', MouseEvent, {
    pointerId: 0,
    pointerType: '',
    isPrimary: false,
    width: 1,
    height: 1,
    pressure: 0,
    tiltX: 0,
    tiltY: 0,
  }),
  PopStateEvent: defineEvent('PopStateEvent', Event, { state: null }),
  SubmitEvent: defineEvent('SubmitEvent', Event, { submitter: null }),
  TextEvent: defineEvent('TextEvent', UIEvent, { data: '' }),
  ToggleEvent: defineEvent('ToggleEvent', Event, { oldState: '', newState: '' }),
  TouchEvent: defineEvent('TouchEvent', UIEvent, {
    ...MODIFIERS,
    touches: [],
    targetTouches: [],
    changedTouches: [],
  }),
  UIEvent,
  WheelEvent: defineEvent('WheelEvent', MouseEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 }),
  defineEvent,
  targetRanges,
};
