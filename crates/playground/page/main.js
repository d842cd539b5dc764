// The playground: it joins the menu, the editor and the viewer, and runs what the editor holds.

import { removeFlags } from 'playground/advice.js';
import { LESSONS } from 'playground/course.js';
import { createEditor } from 'playground/editor.js';
import { lessonText } from 'playground/lesson.js';
import { holdsProgram, programIn } from 'playground/link.js';
import { markFinished, programMenu } from 'playground/menu.js';
import * as programs from 'playground/programs.js';
import { resultPanel } from 'playground/result.js';
import { scenarioPanel, withClick } from 'playground/scenario.js';
import * as server from 'playground/server.js';
import { shareDialog } from 'playground/share.js';
import { onWrittenElsewhere, read, remove, write } from 'playground/storage.js';
import { make } from 'viewer/elements.js';
import { distinctProblems } from 'viewer/problems.js';

/** @import { Program } from './programs.js' */
/** @import { Run } from 'viewer/run.js' */

/** An edit that leaves less than this share of the text makes a new program. */
const SHARE_OF_AN_EDIT = 0.2;
const SHORTEST_PROGRAM = 20;
const MOST_MARKS = 20;
const EMPTY = { code: '', isPage: false, scenario: '' };

/** The open program, as it was last saved, and the program that the viewer shows. */
let [key, saved, ran] = ['', EMPTY, EMPTY];
let ticker = 0;

/** @param {string} kind @param {string} text @param {string} title @param {() => void} onclick */
const button = (kind, text, title, onclick) =>
  /** @type {HTMLButtonElement} */ (make(`button.${kind}`, { title, onclick }, text));

const menu = programMenu(open);
const hosts = ['Node', 'Browser'].map((name) => make('option', {}, name));
const host = /** @type {HTMLSelectElement} */ (make('select.host', { 'aria-label': 'Host', onchange: save }, ...hosts));
const runButton = button('play.run', 'Run', 'Trace the default run (Ctrl+Enter)', () => run(false));
const exploreButton = button('explore', 'Explore', 'Find every order (Ctrl+Shift+Enter)', () => run(true));
const stopButton = button('stop', 'Stop', 'Stop, and show what has happened so far', server.stop);
const editorButton = button('edit', 'Editor', 'Show or hide the editor', () =>
  showSide(side.classList.contains('away')),
);
const restoreButton = button('quiet.restore', 'Restore the lesson', 'Your version moves to Your programs', restore);
const deleteButton = button('quiet.delete', 'Delete this program', 'Take it out of Your programs', deleteProgram);
const [status, warning] = [make('span.status.detail'), make('p.warning.problem.none', { role: 'alert', hidden: true })];
const [lesson, code] = [make('article.lesson'), make('div.editor')];
const scenario = scenarioPanel(save, () => run(false));
const result = resultPanel(addClick);
const share = shareDialog(openLink);
const side = make(
  'div.side',
  {},
  lesson,
  code,
  make('div.row.upkeep', {}, restoreButton, deleteButton),
  scenario.element,
);
const choices = [
  menu.element,
  button('new', 'New', 'Start an empty program', () => (open(programs.newKey()), editor.focus())),
  button('share', 'Share', 'Make a link or a file', () => share.show(saved, result.shown()?.content)),
];
document.body.append(
  make(
    'main.playground',
    {},
    make('div.bar.choices', {}, make('h1', {}, 'everytick'), ...choices),
    make('div.bar.tools', {}, host, runButton, exploreButton, stopButton, status, editorButton),
    warning,
    side,
    result.element,
    share.element,
  ),
);
const editor = createEditor(code, onEdit);

/** @param {boolean} isShown */
function showSide(isShown) {
  side.classList.toggle('away', !isShown);
  editorButton.ariaPressed = `${isShown}`;
}

/** @param {string} text Empty to take it away. */
function warn(text) {
  [warning.textContent, warning.hidden] = [text, text === ''];
}

/** @param {string} activity Empty once it is over. */
function showBusy(activity) {
  const start = performance.now();
  clearInterval(ticker);
  if (!activity && document.activeElement === stopButton) runButton.focus();
  [status.textContent, stopButton.disabled, result.element.ariaBusy] = [activity, !activity, `${activity !== ''}`];
  const tick = () => (status.textContent = `${activity} ${Math.round((performance.now() - start) / 1000)} s`);
  if (activity) ticker = setInterval(tick, 1000);
}

const lessonIndex = () => programs.lessonKeys.indexOf(key);
/** @param {Program} program */
const isUneditedLesson = (program) => lessonIndex() >= 0 && programs.isSame(programs.original(key) ?? EMPTY, program);

/** Shows all that follows from which program is open, and whether it is edited. */
function showProgram() {
  menu.show(key);
  scenario.element.hidden = !saved.isPage;
  restoreButton.hidden = lessonIndex() < 0 || isUneditedLesson(saved);
  deleteButton.hidden = lessonIndex() >= 0;
  lesson.hidden = lessonIndex() < 0;
}

/** @param {string} newKey */
function setKey(newKey) {
  key = newKey;
  // Each tab comes back to its own program after a reload, and a new tab opens the last one.
  history.replaceState({ key }, '');
  write('last', key);
}

/** @param {Program} program */
function fill(program) {
  editor.open(program.code);
  scenario.open(program.scenario);
  host.value = program.isPage ? 'Browser' : 'Node';
  saved = program;
  showProgram();
}

/** Only a lesson as it was written runs unasked. @param {string} newKey */
function open(newKey) {
  server.abandon();
  showBusy('');
  showSide(true);
  warn('');
  setKey(newKey);
  const hadFocus = lesson.contains(document.activeElement) || result.element.contains(document.activeElement);
  lesson.replaceChildren(...(lessonIndex() < 0 ? [] : lessonText(lessonIndex(), openLesson)));
  fill(programs.load(key) ?? EMPTY);
  side.scrollTop = 0;
  result.say(isUneditedLesson(saved) ? '' : 'Press Run to step through this program, or Explore to find every order.');
  if (hadFocus) scrollTo(0, 0);
  if (isUneditedLesson(saved)) run(false);
}

/** @param {number} index */
function openLesson(index) {
  open(programs.lessonKeys[index]);
}

/** @param {string} link */
async function openLink(link) {
  const found = await programIn(link);
  if ('problem' in found) return warn(found.problem);
  open(programs.keep(found.program));
  return result.say('This program came in a link, and has not run. Read it, then press Run.');
}

function save() {
  if (programs.isMarkup(editor.text())) host.value = 'Browser';
  saved = { code: editor.text(), isPage: host.value === 'Browser', scenario: scenario.text() };
  const isSaved = programs.save(key, saved);
  warn(isSaved ? '' : 'This browser will not store your program. Copy it, or use Share, before you leave the page.');
  showProgram();
}

/** Text that replaces a program becomes a new one, so the old one and its scenario stay as they were. @param {number} removed */
function onEdit(removed) {
  const size = lessonIndex() < 0 ? saved.code.length : Math.max(saved.code.length, editor.text().length);
  if (size >= SHORTEST_PROGRAM && saved.code.length - removed < SHARE_OF_AN_EDIT * size) {
    server.abandon();
    showBusy('');
    setKey(programs.newKey());
    scenario.open('');
    if (programs.isMarkup(saved.code)) host.value = 'Node';
    result.say('This is now one of Your programs. Press Run to step through it.');
  }
  save();
}

function restore() {
  programs.keep(saved);
  remove(key);
  open(key);
}

function deleteProgram() {
  if (saved.code.trim() !== '' && !confirm('Delete this program for good?')) return;
  remove(key);
  open(programs.ownKeys().at(-1) ?? programs.lessonKeys[0]);
}

/** @param {string} selector @param {number} at */
async function addClick(selector, at) {
  const shown = result.shown()?.viewer.run;
  if (!shown || ran.scenario !== saved.scenario) return warn('The scenario has changed. Press Run, then click again.');
  const { text, step } = withClick(saved.scenario, selector, shown, at);
  scenario.open(text);
  const viewer = await run(false);
  const parts = viewer?.run.data.input.filter((each) => each[1] === step) ?? [];
  const start = viewer?.run.field(parts.at(-1)?.[0] ?? -1, 'start') ?? -1;
  return start >= 0 ? viewer?.goTo(start) : undefined;
}

/** Marks each problem where it lies: on a line of the editor, or at a step of the scenario. @param {Run} shown */
function markProblems(shown) {
  const problems = distinctProblems(shown).slice(0, MOST_MARKS);
  const faults = problems.flatMap(({ text, isError, site }) => {
    const [file, line] = shown.data.sites[site] ?? [];
    return site >= 0 && shown.data.files[file][0] === shown.data.title ? [{ line, text, isError }] : [];
  });
  editor.mark(faults);
  scenario.mark(problems.map(({ text }) => text));
}

/** Gives the viewer, if the run has come to one. @param {boolean} explores */
async function run(explores) {
  save();
  const program = saved;
  showBusy(explores ? 'Exploring…' : 'Running…');
  const answer = await server.run(program, explores);
  if (!answer) return undefined;
  showBusy('');
  if ('problem' in answer) {
    result.say(answer.problem, true);
    return void scenario.mark([answer.problem]);
  }
  const focused = document.activeElement;
  const wasPressed = focused === runButton || focused === exploreButton;
  const isFocusFree = wasPressed || focused === document.body || result.element.contains(focused);
  const { content } = answer;
  // Two runs side by side need the whole width, unless the learner is typing.
  showSide(!('races' in content && content.races.outcomes.length > 1) || side.contains(focused));
  removeFlags(content);
  const viewer = result.show(content);
  ran = program;
  if (programs.isSame(program, saved)) markProblems(viewer.run);
  const error = viewer.run.data.problems.find(([, , site]) => site >= 0);
  if (!explores && error) viewer.goTo(error[3]);
  if (!explores && !error && isUneditedLesson(program)) {
    const [own, next] = [key, lessonIndex() + 1];
    const onFinish = () => (markFinished(own), menu.show(key));
    result.ask(LESSONS[next - 1].questions, onFinish, LESSONS[next] && (() => openLesson(next)));
  }
  if (isFocusFree) viewer.element.focus({ preventScroll: true });
  if (wasPressed) result.element.scrollIntoView({ block: 'start' });
  return viewer;
}

function openFragment() {
  const link = location.hash;
  if (!holdsProgram(link)) return;
  history.replaceState({ key }, '', `/${location.search}`);
  openLink(link);
}

addEventListener(
  'keydown',
  (event) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run(event.shiftKey);
  },
  { capture: true },
);
addEventListener('hashchange', openFragment);
addEventListener('beforeunload', (event) => programs.hasUnsavedPrograms() && event.preventDefault());
// Otherwise the next key pressed here would overwrite what was typed there.
onWrittenElsewhere((written) => (written === key ? fill(programs.load(key) ?? saved) : menu.show(key)));

open([history.state?.key, read('last')].find((each) => each && programs.load(each)) ?? programs.lessonKeys[0]);
openFragment();
