'use strict';
// https://w3c.github.io/clipboard-apis/#clipboard-actions

const { fire } = require('#web/events.js');
const { readClipboard, writeClipboard } = require('../clipboard.native');
const { DataTransfer } = require('../controls/files.js');
const { controlType } = require('../controls/kinds.js');
const { ClipboardEvent } = require('../events/ui-events.js');
const tree = require('../tree/tree.native');
const { PAGE, idOf, wrap } = require('../tree/wrappers.js');
const {
  applyEdit,
  canEdit,
  editByUser,
  editorOfFocus,
  editorOfSelection,
  fireInput,
  insertLines,
} = require('./editors.js');
const { ancestorsWithin, blockOf, isText } = require('./nodes.js');
const { selection } = require('./selection.js');

/** @param {string} type @param {number} focused @param {DataTransfer} clipboardData @returns {boolean} false if it is cancelled */
function fireClipboardEvent(type, focused, clipboardData) {
  const editor = editorOfFocus(focused) ?? (tree.kindOf(focused) === 'body' ? editorOfSelection() : null);
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true, clipboardData });
  return fire(wrap(editor?.hasCaretPlace ? editor.startElement : focused), event);
}

/** @param {number} root The selected nodes, within copies of the inline elements around them. */
function selectedMarkup(root) {
  const range = selection.getRangeAt(0);
  const [holder, around] = [tree.clone(root, PAGE, false), idOf(range.commonAncestorContainer)];
  const inlines = ancestorsWithin(around, blockOf(around, root)).filter((node) => !isText(node));
  const innermost = inlines.reduceRight((parent, element) => {
    tree.insert(parent, tree.clone(element, PAGE, false), 0);
    return tree.firstChild(parent);
  }, holder);
  for (const node of tree.children(idOf(range.cloneContents()))) {
    tree.remove(node);
    tree.insert(innermost, node, 0);
  }
  return tree.innerHtml(holder);
}

/** @param {'copy' | 'cut'} type @param {number} focused */
function copy(type, focused, isByUser = true) {
  const data = new DataTransfer();
  if (!fireClipboardEvent(type, focused, data)) {
    if (data.types.length > 0) writeClipboard(data.types.map((each) => [each, data.getData(each)]));
    return;
  }
  const editor = editorOfSelection();
  if (!editor || selection.type !== 'Range' || controlType(editor.element) === 'password') return;
  if (type === 'cut' && !canEdit(editor)) return;
  /** @type {[string, string][]} */
  const markup = editor.isRich ? [['text/html', selectedMarkup(editor.element)]] : [];
  writeClipboard([['text/plain', `${selection}`.replaceAll('\xa0', ' ')], ...markup]);
  /** @type {import('./editors.js').Edit} */
  const deletion = { inputType: 'deleteByCut', apply: (each) => each.deleteSelection() };
  if (type === 'cut' && isByUser) editByUser(focused, deletion, true);
  else if (type === 'cut' && applyEdit(editor, deletion)) fireInput(editor.element, deletion);
}

/** @param {number} focused @param {boolean} isPlain */
function paste(focused, isPlain) {
  const dataTransfer = new DataTransfer();
  for (const [type, text] of readClipboard()) if (!isPlain || type === 'text/plain') dataTransfer.setData(type, text);
  const [text, markup] = [dataTransfer.getData('text/plain'), dataTransfer.getData('text/html')];
  if (!fireClipboardEvent('paste', focused, dataTransfer)) return;
  const payload = editorOfFocus(focused)?.isRich ? { dataTransfer } : { data: text || null };
  /** @param {import('./editors.js').Editor} editor */
  const apply = (editor) =>
    markup && editor.isRich && 'insertMarkup' in editor ? editor.insertMarkup(markup) : insertLines(editor, text);
  editByUser(focused, { inputType: 'insertFromPaste', ...payload, text, apply }, true);
}

module.exports = { copy, paste };
