'use strict';
// https://w3c.github.io/editing/docs/execCommand/

const { unsupported } = require('#web/runtime.native');
const { userActivation } = require('../events/user-activation.js');
const { computedValue } = require('../style/cascade.native');
const { updateLayout } = require('../style/update.js');
const { focused } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const blocks = require('./blocks.js');
const { createElement } = require('./edits.js');
const {
  applyEdit,
  canEdit,
  editorOfSelection,
  fireInput,
  insertLines,
  selectAll,
  traverseHistory,
} = require('./editors.js');
const formats = require('./formats.js');
const { nextInHistory } = require('./history.js');
const { HostEditor } = require('./host-editor.js');
const { current, selectionIn, setRange } = require('./selection-state.js');
const typing = require('./typing.js');

/**
 * @import { Editor } from './editors.js'
 * @typedef {object} Command
 * @property {(editor: any, value: string) => unknown} run It gives false if it refuses the value.
 * @property {string} [inputType] Only for one that edits. It then needs a selection that can be edited.
 * @property {(editor: Editor | null) => boolean} [isEnabled]
 * @property {(editor: HostEditor) => boolean[]} [states] One for each part of the selection.
 * @property {(editor: HostEditor) => string} [value]
 */

/** Chromium has these too. */
const UNSUPPORTED =
  /^(align|delete.|move|scroll|transpose|yank|findstring|print|insert(tab|newline|backtab)|justifynone|select(line|word|sentence|paragraph))/;

/** @param {Editor | null} editor @returns {editor is HostEditor} */
const canFormat = (editor) => canEdit(editor) && editor.isRich;
/** @param {Editor | null} editor */
const canFormatRange = (editor) => canFormat(editor) && editor.span[0] < editor.span[1];

/**
 * A command that changes markup, and leaves the same text selected.
 * @param {string} inputType
 * @param {(host: number, from: number, to: number, value: string) => unknown} change
 * @returns {Command}
 */
const reformatting = (inputType, change) => ({
  inputType,
  isEnabled: canFormat,
  run(/** @type {HostEditor} */ editor, value) {
    const { anchor, focus } = selectionIn(editor.content);
    if (change(editor.element, ...editor.span, value) === false) return false;
    return editor.select({ anchor, focus });
  },
});

/** @param {string} name @param {string} inputType @returns {Command} */
function textFormat(name, inputType) {
  const isToggle = 'on' in formats.FORMATS[name];
  const valuesOf = (/** @type {HostEditor} */ editor) => {
    const typed = current.typingStyle.get(name);
    return typed ? [typed] : formats.valuesIn(editor.content, ...editor.span, name);
  };
  const { run } = reformatting(inputType, (host, from, to, value) => formats.applyFormat(host, from, to, name, value));
  return {
    inputType,
    isEnabled: canFormat,
    run(editor, given) {
      const value = isToggle ? `${valuesOf(editor).includes('false')}` : given;
      return editor.span[0] < editor.span[1] ? run(editor, value) : current.typingStyle.set(name, value);
    },
    ...(isToggle
      ? { states: (editor) => valuesOf(editor).map((each) => each === 'true') }
      : { value: (editor) => valuesOf(editor)[0] }),
  };
}

/** @param {string} tag @param {string} inputType @returns {Command} */
function list(tag, inputType) {
  const command = reformatting(inputType, (host, from, to) => blocks.toggleList(host, from, to, tag));
  return {
    ...command,
    run(/** @type {HostEditor} */ editor) {
      const [[from, to], { start }] = [editor.span, editor.content.paragraphAt(editor.span[0])];
      const isNewItem = !blocks.enclosing(editor.element, from, 'li');
      command.run(editor, '');
      // Chromium puts a caret at the start of a new item.
      if (from === to && isNewItem) editor.select({ anchor: start, focus: start });
    },
    states: ({ element, span }) => span.map((index) => blocks.enclosing(element, index, tag) !== 0),
  };
}

/** @param {string} alignment @param {string} inputType @returns {Command} */
function justification(alignment, inputType) {
  const value = (/** @type {HostEditor} */ { startElement }) =>
    computedValue(startElement, 'text-align').replace('-webkit-', '').replace('start', 'left').replace('end', 'right');
  return {
    ...reformatting(inputType, (host, from, to) => blocks.justify(host, from, to, alignment)),
    states: (editor) => [value(editor) === alignment],
    value,
  };
}

/** @param {string} inputType @param {(value: string) => number} create @returns {Command} */
const insertion = (inputType, create) => ({
  inputType,
  isEnabled: canFormat,
  run: (editor, value) => editor.insertMarkup(tree.outerHtml(create(value))),
});

/** @param {'copy' | 'cut'} type @returns {Command} */
const copying = (type) => ({
  isEnabled: () => userActivation.isActive,
  run: () => require('./clipboard.js').copy(type, focused() || tree.query(PAGE, 'body') || PAGE, false),
});

/** @param {'undo' | 'redo'} way @returns {Command} */
const traversal = (way) => ({ isEnabled: () => nextInHistory(way) !== 0, run: () => traverseHistory(way) });

const always = () => true;

/** @param {HostEditor} editor @param {string} url With a caret, the URL is inserted as the link's text. */
function createLink(editor, url) {
  if (!url) return false;
  const [from, to] = editor.span;
  if (from === to) editor.insertText(url);
  const end = from === to ? from + url.length : to;
  formats.applyFormat(editor.element, from, end, 'createlink', url);
  return editor.select({ anchor: from, focus: end });
}

/** @type {Record<string, Command>} */
const COMMANDS = {
  bold: textFormat('bold', 'formatBold'),
  italic: textFormat('italic', 'formatItalic'),
  underline: textFormat('underline', 'formatUnderline'),
  strikethrough: textFormat('strikethrough', 'formatStrikeThrough'),
  subscript: textFormat('subscript', 'formatSubscript'),
  superscript: textFormat('superscript', 'formatSuperscript'),
  forecolor: textFormat('forecolor', ''),
  backcolor: textFormat('backcolor', ''),
  hilitecolor: textFormat('backcolor', ''),
  fontname: textFormat('fontname', ''),
  fontsize: textFormat('fontsize', ''),
  createlink: { inputType: 'insertLink', isEnabled: canFormat, run: createLink },
  unlink: {
    ...reformatting('', (host, from, to) => formats.applyFormat(host, from, to, 'createlink', '')),
    isEnabled: canFormatRange,
  },
  removeformat: reformatting('formatRemove', (host, from, to) => from < to && formats.removeFormats(host, from, to)),
  formatblock: {
    ...reformatting('', (host, from, to, value) => {
      const tag = value.toLowerCase().replace(/^<(.*)>$/, '$1');
      return blocks.FORMAT_BLOCKS.includes(tag) && blocks.formatBlock(host, from, to, tag);
    }),
    value({ element, span }) {
      const block = blocks.enclosing(element, span[0], `${blocks.FORMAT_BLOCKS}`);
      return block ? tree.kindOf(block) : '';
    },
  },
  insertorderedlist: list('ol', 'insertOrderedList'),
  insertunorderedlist: list('ul', 'insertUnorderedList'),
  indent: reformatting('formatIndent', blocks.indent),
  outdent: reformatting('formatOutdent', blocks.outdent),
  justifyleft: justification('left', 'formatJustifyLeft'),
  justifycenter: justification('center', 'formatJustifyCenter'),
  justifyright: justification('right', 'formatJustifyRight'),
  justifyfull: justification('justify', 'formatJustifyFull'),
  inserttext: { inputType: 'insertText', run: insertLines },
  insertparagraph: { inputType: 'insertParagraph', run: (editor) => editor.insertBreak(true) },
  insertlinebreak: { inputType: 'insertLineBreak', run: (editor) => editor.insertBreak(false) },
  inserthtml: {
    inputType: '',
    run: (editor, markup) =>
      editor.isRich
        ? editor.insertMarkup(markup)
        : insertLines(editor, tree.text(tree.parseFragment(createElement('div'), markup))),
  },
  insertimage: insertion('', (src) => createElement('img', src ? { src } : {})),
  inserthorizontalrule: insertion('insertHorizontalRule', (id) => createElement('hr', id ? { id } : {})),
  delete: { inputType: 'deleteContentBackward', run: (editor) => editor.delete(true, 'character') },
  forwarddelete: { inputType: 'deleteContentForward', run: (editor) => editor.delete(false, 'character') },
  selectall: {
    isEnabled: (editor) =>
      !canEdit(editor) || ('text' in editor ? editor.text !== '' : tree.firstChild(editor.element) !== 0),
    run: selectAll,
  },
  unselect: { isEnabled: (editor) => editor !== null, run: () => setRange(null) },
  undo: traversal('undo'),
  redo: traversal('redo'),
  copy: copying('copy'),
  cut: copying('cut'),
  stylewithcss: {
    isEnabled: always,
    run: (_, value) => void (formats.settings.usesCss = value.toLowerCase() !== 'false'),
    states: () => [formats.settings.usesCss],
  },
  usecss: { isEnabled: always, run: (_, value) => void (formats.settings.usesCss = value.toLowerCase() === 'false') },
  defaultparagraphseparator: {
    isEnabled: always,
    run: (_, value) => void (/^(div|p)$/i.test(value) && (typing.settings.paragraphSeparator = value.toLowerCase())),
    value: () => typing.settings.paragraphSeparator,
  },
};

/** @param {string} name @returns {Command | undefined} */
function commandNamed(name) {
  const key = name.toLowerCase();
  if (Object.hasOwn(COMMANDS, key)) return COMMANDS[key];
  if (UNSUPPORTED.test(key)) unsupported(`The editing command '${name}'`, 'use Selection.modify or a standard command');
  return undefined;
}

/** @param {string} name */
function queryCommandEnabled(name) {
  const command = commandNamed(name);
  updateLayout();
  return !!command && (command.isEnabled ?? canEdit)(editorOfSelection());
}

let isRunning = false;

/** @param {string} name @param {string} value As in Chromium, a command cannot run within another. */
function execCommand(name, value) {
  const command = commandNamed(name);
  if (!command || isRunning || !queryCommandEnabled(name)) return false;
  const [editor, { inputType, run }] = [editorOfSelection(), command];
  isRunning = true;
  try {
    if (inputType === undefined || !editor) return run(editor, value) !== false;
    /** @type {unknown} */
    let result;
    const hasChanged = applyEdit(editor, { inputType, apply: () => (result = run(editor, value)) });
    const parts = inputType === 'insertText' && Array.isArray(result) ? result : [null];
    isRunning = false;
    if (hasChanged) for (const data of parts) fireInput(editor.element, { inputType, data });
    return result !== false;
  } finally {
    isRunning = false;
  }
}

/** @param {string} name @returns {boolean[]} */
function statesOf(name) {
  updateLayout();
  const editor = editorOfSelection();
  return (editor instanceof HostEditor && editor.hasCaretPlace && commandNamed(name)?.states?.(editor)) || [false];
}

/** @param {string} name */
const queryCommandState = (name) => !statesOf(name).includes(false);

/** @param {string} name */
function queryCommandValue(name) {
  const [command, state, editor] = [commandNamed(name), queryCommandState(name), editorOfSelection()];
  if (!command?.value) return command?.states ? `${state}` : '';
  const isKnown = (editor instanceof HostEditor && editor.hasCaretPlace) || command.isEnabled === always;
  return isKnown ? command.value(/** @type {HostEditor} */ (editor)) : '';
}

module.exports = {
  COMMANDS,
  execCommand,
  queryCommandEnabled,
  queryCommandIndeterm: (/** @type {string} */ name) => new Set(statesOf(name)).size > 1,
  queryCommandState,
  queryCommandSupported: (/** @type {string} */ name) => Object.hasOwn(COMMANDS, name.toLowerCase()),
  queryCommandValue,
};
