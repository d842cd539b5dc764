'use strict';
// https://drafts.csswg.org/cssom/#css-rules

const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError, illegalInvocation, include, toText } = require('../base/idl.js');
const { defineList } = require('../base/indexed.js');
const { shared } = require('../base/shared.js');
const { noteSource } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const native = require('./sheets.native');

/** @type {WeakMap<object, number>} The native id of each rule and sheet object. */
const ids = shared('rule ids', () => new WeakMap());
/** @type {Map<number, any>} */
const wrappers = new Map();
/** @type {WeakMap<object, Map<string, unknown>>} */
const parts = new WeakMap();

/** @param {object} wrapper */
const ruleOf = (wrapper) => ids.get(wrapper) ?? illegalInvocation();

/** @param {object} wrapper @param {number} id */
function bindRule(wrapper, id) {
  ids.set(wrapper, id);
  wrappers.set(id, wrapper);
}

/**
 * For an accessor that must give the same object each time.
 * @template T
 * @param {object} wrapper @param {string} name @param {(id: number) => T} make
 * @returns {T}
 */
function partOf(wrapper, name, make) {
  const own = parts.get(wrapper) ?? new Map();
  parts.set(wrapper, own);
  if (!own.has(name)) own.set(name, make(ruleOf(wrapper)));
  return own.get(name);
}

/** @param {object} wrapper */
const preludeOf = (wrapper) => native.describeRule(ruleOf(wrapper))[1];

/** @param {number} id @param {unknown} text */
function setPrelude(id, text) {
  native.setPrelude(id, toText(text));
  edits.markDirty();
}

const CSSRuleList = defineList('CSSRuleList');

class MediaList extends defineList('MediaList') {
  /** @param {symbol} key @param {number} id */
  constructor(key, id) {
    super(key, () => native.describeRule(id)[1].split(', ').filter(Boolean));
    ids.set(this, id);
  }

  get mediaText() {
    return preludeOf(this);
  }

  set mediaText(text) {
    setPrelude(ruleOf(this), text);
  }

  toString() {
    return preludeOf(this);
  }
}

/** What sheets and grouping rules both have. */
const HasRules = {
  get cssRules() {
    return partOf(
      this,
      'rules',
      (id) =>
        new CSSRuleList(
          internal,
          () => native.childRules(id).map(wrapRule),
          () => native.ruleCount(id),
        ),
    );
  },

  /** @param {string} text */
  insertRule(text, index = 0) {
    const [id, member] = [ruleOf(this), `${this.constructor.name}.insertRule`];
    requireArguments(arguments.length, 1, member);
    checkIndex(index >>> 0, native.ruleCount(id), member);
    if (!native.insertRule(id, `${text}`, index >>> 0))
      throw domError('SyntaxError', member, `Failed to parse the rule '${text}'.`);
    noteSource(`${text}`);
    edits.markDirty();
    return index >>> 0;
  },

  /** @param {number} index */
  deleteRule(index) {
    checkIndex(index >>> 0, native.ruleCount(ruleOf(this)) - 1, `${this.constructor.name}.deleteRule`);
    native.removeRule(ruleOf(this), index >>> 0);
    edits.markDirty();
  },
};

/** @param {number} index @param {number} most @param {string} member */
function checkIndex(index, most, member) {
  if (index > most)
    throw domError(
      'IndexSizeError',
      member,
      `The index provided (${index}) is larger than the maximum index (${most}).`,
    );
}

const HasMedia = {
  get media() {
    return partOf(this, 'media', (id) => new MediaList(internal, id));
  },
};

const HasStyle = {
  /** @returns {{ cssText: string }} */
  get style() {
    return partOf(this, 'style', (id) => require('./declaration.js').ruleStyle(id, () => this));
  },

  set style(text) {
    this.style.cssText = toText(text);
  },
};

/** @param {string} name The property that reflects the rule's prelude. */
const prelude = (name) => ({
  /** @returns {string} */
  get [name]() {
    return preludeOf(this);
  },
  /** @param {string} text */
  set [name](text) {
    setPrelude(ruleOf(this), text);
  },
});

const IsImport = {
  get href() {
    return native.importUrl(ruleOf(this));
  },

  get styleSheet() {
    const sheet = native.importedBy(ruleOf(this));
    return sheet === undefined ? null : wrapRule(sheet);
  },
};

/** @type {Record<string, [name: string, type: number, ...members: object[]]>} */
const KINDS = {
  style: ['CSSStyleRule', 1, prelude('selectorText'), HasStyle, HasRules],
  import: ['CSSImportRule', 3, IsImport],
  media: ['CSSMediaRule', 4, prelude('conditionText'), HasMedia, HasRules],
  'font-face': ['CSSFontFaceRule', 5, HasStyle],
  keyframes: ['CSSKeyframesRule', 7, prelude('name'), HasRules],
  keyframe: ['CSSKeyframeRule', 8, prelude('keyText'), HasStyle],
  supports: ['CSSSupportsRule', 12, prelude('conditionText'), HasRules],
  container: ['CSSContainerRule', 0, prelude('conditionText'), HasRules],
  layer: ['CSSLayerBlockRule', 0, prelude('name'), HasRules],
  declarations: ['CSSNestedDeclarations', 0, HasStyle],
};

class CSSRule {
  /** @param {symbol} key @param {number} id */
  constructor(key, id) {
    requireInternal(key, 'CSSRule');
    bindRule(this, id);
  }

  get type() {
    return KINDS[native.describeRule(ruleOf(this))[0]]?.[1] ?? 0;
  }

  get cssText() {
    return native.ruleText(ruleOf(this));
  }

  get parentRule() {
    const parent = native.describeRule(ruleOf(this))[2];
    return parent === undefined || native.describeRule(parent)[0] === 'sheet' ? null : wrapRule(parent);
  }

  get parentStyleSheet() {
    let id = native.describeRule(ruleOf(this))[2];
    while (id !== undefined && native.describeRule(id)[0] !== 'sheet') id = native.describeRule(id)[2];
    return id === undefined ? null : wrapRule(id);
  }
}

const constants = Object.fromEntries(
  Object.entries(KINDS).flatMap(([kind, [, type]]) =>
    type ? [[`${kind.replace('-', '_').toUpperCase()}_RULE`, type]] : [],
  ),
);
defineInterface(CSSRule, { constants });
defineInterface(MediaList);

/** @type {Record<string, typeof CSSRule>} */
const classes = {};
for (const [name, , ...members] of Object.values(KINDS)) {
  const Class = Object.defineProperty(class extends CSSRule {}, 'name', { value: name });
  include(Class, ...members);
  defineInterface((classes[name] = Class));
}

/** @param {number} id Of a rule or a sheet. @returns {object} */
function wrapRule(id) {
  if (wrappers.has(id)) return wrappers.get(id);
  const [kind] = native.describeRule(id);
  if (kind === 'sheet') return new (require('./sheets.js').CSSStyleSheet)(internal, id);
  return new (classes[KINDS[kind]?.[0]] ?? CSSRule)(internal, id);
}

module.exports = { ...classes, CSSRule, CSSRuleList, HasMedia, HasRules, MediaList, bindRule, ruleOf, wrapRule };
