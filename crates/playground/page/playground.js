// An editor, and the viewer for what it holds.

import { readData, showContent } from 'viewer/content.js';
import { make } from 'viewer/elements.js';

/** @typedef {{ getValue(): string, setValue(text: string): void, setOption(name: string, value: unknown): void }} Editor */

const DRAFT = 'everytick-draft';

/** @type {[title: string, code: string, scenario: string | null][]} */
const lessons = readData();

/** @param {string} label @param {string[]} options @param {() => void} onchange */
const menu = (label, options, onchange) =>
  /** @type {HTMLSelectElement} */ (
    make('select', { 'aria-label': label, onchange }, ...options.map((text) => make('option', {}, text)))
  );
/** @param {string} label @param {string} placeholder */
const textBox = (label, placeholder) =>
  /** @type {HTMLTextAreaElement} */ (make('textarea', { 'aria-label': label, placeholder, spellcheck: false }));

const lesson = menu('Lesson', ['Choose a lesson…', ...lessons.map(([title]) => title)], () =>
  openLesson(lesson.selectedIndex - 1),
);
const host = menu('Host', ['Node', 'Browser'], followHost);
const code = textBox('Code', '');
const scenario = textBox('Scenario', 'A scenario, such as {"input": [{"click": "#go"}]}');
const status = make('span.status', { role: 'status' });
const result = make('div.result');
const tools = make(
  'div.tools',
  {},
  make('h1', {}, 'everytick'),
  lesson,
  host,
  make('button.play.run', { title: 'Trace the default run (Ctrl+Enter)', onclick: () => send(false) }, 'Run'),
  make('button.explore', { title: 'Find every order (Ctrl+Shift+Enter)', onclick: () => send(true) }, 'Explore'),
  make('button.edit', { onclick: () => page.classList.toggle('without-editor') }, 'Editor'),
  status,
);
const page = make('div.playground', {}, tools, make('div.editor', {}, code, scenario), result);
document.body.append(page);

/** @type {Editor} */
const editor = Reflect.get(window, 'CodeMirror')?.fromTextArea(code, {
  lineNumbers: true,
  lineWrapping: true,
  matchBrackets: true,
  screenReaderLabel: 'Code',
  // So that Tab still moves the focus.
  extraKeys: { Tab: false, 'Shift-Tab': false },
}) ?? { getValue: () => code.value, setValue: (/** @type {string} */ text) => (code.value = text), setOption() {} };

let latestRequest = 0;

function followHost() {
  scenario.hidden = host.value === 'Node';
  editor.setOption('mode', editor.getValue().trimStart().startsWith('<') ? 'htmlmixed' : 'javascript');
}

/** @param {string} text @param {string | null} steps Null for Node. */
function open(text, steps) {
  editor.setValue(text);
  host.value = steps === null ? 'Node' : 'Browser';
  scenario.value = steps ?? '';
  send(false);
}

/** @param {number} index */
function openLesson(index) {
  if (index >= 0) open(lessons[index][1], lessons[index][2]);
}

/** @param {boolean} explores */
async function send(explores) {
  if (editor.getValue().trimStart().startsWith('<')) host.value = 'Browser';
  followHost();
  const program = { code: editor.getValue(), isPage: host.value === 'Browser', scenario: scenario.value, explores };
  const request = ++latestRequest;
  sessionStorage.setItem(DRAFT, JSON.stringify([program.code, program.isPage ? program.scenario : null]));
  status.textContent = explores ? 'Exploring…' : 'Running…';
  const response = await fetch(`/run${location.search}`, { method: 'POST', body: JSON.stringify(program) }).catch(
    () => {},
  );
  const answer = await response?.text();
  if (request !== latestRequest) return;
  status.textContent = response?.ok ? '' : (answer ?? 'The playground has stopped. Run `everytick play` again.');
  if (!response?.ok || !answer) return;
  // Two runs side by side need the whole width.
  page.classList.toggle('without-editor', explores);
  showContent(result, JSON.parse(answer));
}

addEventListener(
  'keydown',
  (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send(event.shiftKey),
);
const [text, steps] = JSON.parse(sessionStorage.getItem(DRAFT) ?? 'null') ?? lessons[0].slice(1);
open(text, steps);
