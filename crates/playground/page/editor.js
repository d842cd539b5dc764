// The editor: CodeMirror, or a text box in a build that lacks it.

import { isMarkup } from 'playground/programs.js';
import { make } from 'viewer/elements.js';

/**
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} open Undo cannot go back past this.
 * @property {(faults: Fault[]) => void} mark The marks go at the next edit.
 * @property {() => void} focus
 */
/** @typedef {{ line: number, text: string, isError: boolean }} Fault */
/** @typedef {(removed: number) => void} OnEdit Gets the number of characters that an edit has taken out. */

/** @param {HTMLElement} parent @param {OnEdit} onEdit @returns {Editor} */
function textBox(parent, onEdit) {
  const box = /** @type {HTMLTextAreaElement} */ (make('textarea', { 'aria-label': 'Code', spellcheck: false }));
  let selected = 0;
  box.onbeforeinput = () => void (selected = box.selectionEnd - box.selectionStart);
  box.oninput = () => onEdit(selected);
  parent.append(box);
  return { text: () => box.value, open: (text) => void (box.value = text), mark() {}, focus: () => box.focus() };
}

/** @param {any} CodeMirror @param {HTMLElement} parent @param {OnEdit} onEdit @returns {Editor} */
function codeMirror(CodeMirror, parent, onEdit) {
  const editor = CodeMirror(parent, {
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    screenReaderLabel: 'Code',
    // So that Tab still moves the focus.
    extraKeys: { Tab: false, 'Shift-Tab': false },
  });
  // So that a keyboard can scroll without moving the cursor.
  editor.getScrollerElement().tabIndex = 0;
  /** @type {(() => void)[]} */
  let erasers = [];

  /** @param {Fault[]} faults */
  function mark(faults) {
    for (const erase of erasers) erase();
    const shown = faults.filter(({ line }) => line <= editor.lineCount());
    erasers = shown.map(({ line, text, isError }) => {
      const handle = editor.addLineClass(line - 1, 'background', 'faulty-line');
      const message = make(`div.fault.${isError ? 'fails' : 'none'}`, {}, text);
      // On a phone the message can fill much of the editor, so a tap on it must place the cursor.
      const widget = editor.addLineWidget(handle, message, { handleMouseEvents: true });
      return () => (widget.clear(), editor.removeLineClass(handle, 'background', 'faulty-line'));
    });
    if (shown.length > 0) editor.scrollTo(null, editor.heightAtLine(shown[0].line - 1, 'local') - 60);
  }

  editor.on('changes', (/** @type {unknown} */ _, /** @type {{ origin: string, removed: string[] }[]} */ changes) => {
    const mode = isMarkup(editor.getValue()) ? 'htmlmixed' : 'javascript';
    if (mode !== editor.getOption('mode')) editor.setOption('mode', mode);
    mark([]);
    const { origin } = changes[0];
    const removed = changes.reduce((sum, change) => sum + change.removed.join('\n').length, 0);
    if (origin !== 'setValue') onEdit(origin === 'undo' || origin === 'redo' ? 0 : removed);
  });
  new ResizeObserver(() => editor.refresh()).observe(parent);
  return {
    text: () => editor.getValue(),
    open: (text) => (editor.setValue(text), editor.clearHistory()),
    mark,
    focus: () => editor.focus(),
  };
}

/** `parent` must be in the document. @param {HTMLElement} parent @param {OnEdit} onEdit */
export function createEditor(parent, onEdit) {
  const CodeMirror = Reflect.get(window, 'CodeMirror');
  return CodeMirror ? codeMirror(CodeMirror, parent, onEdit) : textBox(parent, onEdit);
}
