'use strict';
// The keys that edit text and move the selection, as Chromium binds them on Linux.

const {
  canEdit,
  editByUser,
  editorOfFocus,
  editorOfSelection,
  fireSelectStart,
  insertLines,
  selectAll,
  traverseHistory,
} = require('../editing/editors.js');
const { computedValue, viewport } = require('../style/cascade.native');

/** @import { Editor } from '../editing/editors.js' */

/** @type {Record<string, [isBackward: boolean, granularity: string]>} With Shift, each extends the selection. */
const MOVES = {
  ArrowLeft: [true, 'character'],
  ArrowRight: [false, 'character'],
  ArrowUp: [true, 'line'],
  ArrowDown: [false, 'line'],
  Home: [true, 'lineboundary'],
  End: [false, 'lineboundary'],
  PageUp: [true, 'page'],
  PageDown: [false, 'page'],
  'Control+ArrowLeft': [true, 'word'],
  'Control+ArrowRight': [false, 'word'],
  'Control+ArrowUp': [true, 'paragraph'],
  'Control+ArrowDown': [false, 'paragraph'],
  'Control+Home': [true, 'documentboundary'],
  'Control+End': [false, 'documentboundary'],
};

const clipboard = () => require('../editing/clipboard.js');

/** @param {boolean} isBackward @param {string} granularity @returns {(target: number) => void} */
const deletion = (isBackward, granularity) => (target) => {
  const [from, to] = editorOfFocus(target)?.span ?? [0, 0];
  editByUser(target, {
    inputType: `delete${granularity === 'word' && from === to ? 'Word' : 'Content'}${isBackward ? 'Backward' : 'Forward'}`,
    span: (editor) => editor.spanToDelete(isBackward, granularity),
    apply: (editor) => editor.delete(isBackward, granularity),
  });
};

/** @param {string} name @returns {(target: number) => void} */
const formatting = (name) => (target) => {
  if (!editorOfFocus(target)?.isRich) return;
  const { COMMANDS: commands } = require('../editing/commands.js');
  const { inputType = '', run } = commands[name];
  editByUser(target, { inputType, apply: (editor) => run(editor, '') });
};

/** @type {Record<string, (target: number) => void>} */
const COMMANDS = {
  Backspace: deletion(true, 'character'),
  'Shift+Backspace': deletion(true, 'character'),
  Delete: deletion(false, 'character'),
  'Control+Backspace': deletion(true, 'word'),
  'Control+Delete': deletion(false, 'word'),
  'Control+A': (target) => selectAll(editorOfFocus(target)),
  'Control+B': formatting('bold'),
  'Control+I': formatting('italic'),
  'Control+U': formatting('underline'),
  'Control+Z': (target) => traverseHistory('undo', target),
  'Control+Shift+Z': (target) => traverseHistory('redo', target),
  'Control+Y': (target) => traverseHistory('redo', target),
  'Control+C': (target) => clipboard().copy('copy', target),
  'Control+Insert': (target) => clipboard().copy('copy', target),
  'Control+X': (target) => clipboard().copy('cut', target),
  'Shift+Delete': (target) => clipboard().copy('cut', target),
  'Control+V': (target) => clipboard().paste(target, false),
  'Shift+Insert': (target) => clipboard().paste(target, false),
  'Control+Shift+V': (target) => clipboard().paste(target, true),
};

/** @param {number} element */
function pageHeight(element) {
  const [, , , height] = require('../style/geometry.js').clientArea(element);
  return require('./scrolling-keys.js').pageStep(Math.min(height, viewport()[1]));
}

/** @param {Editor} editor @param {boolean} extendsIt @param {boolean} isBackward @param {string} granularity */
function move(editor, extendsIt, isBackward, granularity) {
  if (granularity === 'page' && !editor.isMultiline) return false;
  const next = () =>
    editor.modified(extendsIt, isBackward, granularity === 'page' ? pageHeight(editor.element) : granularity);
  const [{ anchor, focus }, [from, to]] = [next(), editor.span];
  const start = 'content' in editor ? editor.content.caretPoint(from)[0] : 0;
  if (start && from === to && anchor !== focus && !fireSelectStart(start)) return true;
  editor.select(next());
  editor.reveal();
  return true;
}

/** @param {number} target @param {string} chord Such as `Control+Shift+Z`. @returns {boolean} whether the key is used up */
function runEditingKey(target, chord) {
  if (Object.hasOwn(COMMANDS, chord)) {
    COMMANDS[chord](target);
    return true;
  }
  const [plain, extendsIt] = [chord.replace('Shift+', ''), chord.includes('Shift+')];
  if (!Object.hasOwn(MOVES, plain)) return false;
  const editor = editorOfFocus(target) ?? (extendsIt ? editorOfSelection() : null);
  if (!editor?.hasCaretPlace) return false;
  // Outside fields and editing hosts, keys only extend what is selected already.
  if ('content' in editor && editor.span[0] === editor.span[1] && !canEdit(editor)) return false;
  const [isBackward, granularity] = MOVES[plain];
  const isMirrored = /Left|Right/.test(plain) && computedValue(editor.startElement, 'direction') === 'rtl';
  return move(editor, extendsIt, isBackward !== isMirrored, granularity);
}

/** @param {number} target @param {string} text */
function insertText(target, text) {
  editByUser(target, { inputType: 'insertText', data: text, text, apply: (editor) => insertLines(editor, text) });
}

/** @param {number} target @param {boolean} isShifted */
function insertBreak(target, isShifted) {
  const isParagraph = !isShifted && !!editorOfFocus(target)?.isRich;
  const inputType = isParagraph ? 'insertParagraph' : 'insertLineBreak';
  editByUser(target, { inputType, text: '\n', apply: (editor) => editor.insertBreak(isParagraph) });
}

module.exports = { insertBreak, insertText, runEditingKey };
