// "What runs next?" The viewer stops at each question until it is answered. The run itself gives the right answer.

import { prose } from 'playground/lesson.js';
import { make } from 'viewer/elements.js';

/** @import { Question } from './course.js' */
/** @import { Run } from 'viewer/run.js' */
/** @import { Viewer } from 'viewer/viewer.js' */

/** The answer, the last event that does not give it away, and the event that shows it. @param {Run} run @param {Question} question */
function locate(run, { after }) {
  const lines = run.outputs.map((at) => run.text(at).trimEnd());
  const index = lines.indexOf(after);
  const [printed, next] = run.outputs.slice(index);
  const [end, start] = [run.field(run.running[printed], 'end'), run.field(run.running[next], 'start')];
  const isBetweenJobs = end < next;
  return { answer: lines[index + 1], limit: isBetweenJobs ? end : printed, shownAt: start > printed ? start : next };
}

/**
 * @param {Question[]} questions @param {Viewer} viewer
 * @param {() => void} onFinish @param {(() => void) | undefined} onNextLesson
 */
export function questionsPanel(questions, viewer, onFinish, onNextLesson) {
  const places = questions.map((question) => locate(viewer.run, question));
  const element = make('div.question', { role: 'group', 'aria-label': 'Question', tabIndex: -1 });
  let [open, shown] = [0, 0];

  /** @param {string} kind @param {string} text @param {() => void} onclick */
  const button = (kind, text, onclick) => make(`button.${kind}`, { onclick }, text);

  /** @param {(HTMLElement | false)[]} parts */
  function draw(...parts) {
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(...parts.filter((part) => part !== false));
    if (hadFocus) element.focus({ preventScroll: true });
  }

  /** @param {number} index */
  function moveLimitTo(index) {
    open = index;
    viewer.setLimit(places[open]?.limit ?? viewer.run.length);
  }

  function skip() {
    moveLimitTo(questions.length);
    element.hidden = true;
    viewer.element.focus({ preventScroll: true });
  }

  function ask() {
    const { moment, options } = questions[(shown = open)];
    const number = questions.length > 1 ? `Question ${open + 1} of ${questions.length}. ` : '';
    element.className = 'question task';
    draw(
      make('p', {}, make('span.detail', {}, number), ...prose(moment), make('b', {}, ' What runs next?')),
      make(
        'div.row',
        {},
        ...options.map((option) => button('option', option, () => answer(option))),
        make(
          'span.aside',
          {},
          button('quiet.moment', 'Go to that moment', () => viewer.goTo(places[open].limit)),
          button('quiet.skip', 'Skip the questions', skip),
        ),
      ),
    );
  }

  /** @param {string} given */
  function answer(given) {
    const [{ answer: right, shownAt }, { because }] = [places[open], questions[open]];
    moveLimitTo(open + 1);
    const isLast = open === questions.length;
    viewer.goTo(Math.min(shownAt, (places[open]?.limit ?? Infinity) - 1));
    element.className = `question ${given === right ? 'passes' : 'none'}`;
    const verdict = [make('b', {}, given === right ? 'Right: ' : 'Not quite. It is '), make('samp', {}, right), '. '];
    const next = isLast
      ? onNextLesson && button('next', 'Next lesson', onNextLesson)
      : button('next', 'Next question', () => viewer.goTo(places[open].limit));
    draw(make('div.row', {}, make('p', { role: 'status' }, ...verdict, ...prose(because)), next ?? false));
    if (isLast) onFinish();
  }

  moveLimitTo(0);
  ask();
  return { element, onLimit: () => shown !== open && ask() };
}
