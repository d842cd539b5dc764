// The place of the viewer: what the last run gave, and its lesson's questions.

import { questionsPanel } from 'playground/questions.js';
import { showContent } from 'viewer/content.js';
import { make } from 'viewer/elements.js';

/** @import { Question } from './course.js' */
/** @import { Content, Hooks } from 'viewer/types.js' */
/** @import { Viewer } from 'viewer/viewer.js' */

/** @param {Hooks['onPageClick']} onPageClick */
export function resultPanel(onPageClick) {
  const element = make('div.result');
  /** @type {{ viewer: Viewer, content: Content } | undefined} */
  let shown;
  /** @type {ReturnType<typeof questionsPanel> | undefined} */
  let questions;

  // The arrows step from a question too, so that a learner can look around before answering.
  element.onkeydown = (event) => {
    const isInQuestion = event.target instanceof Node && questions?.element.contains(event.target);
    if (isInQuestion) shown?.viewer.onKey(event);
  };
  return {
    element,
    shown: () => shown,
    /** Takes the place of the viewer. @param {string} text */
    say(text, isProblem = false) {
      shown = questions = undefined;
      element.replaceChildren(
        isProblem ? make('p.refusal.problem.fails', { role: 'alert' }, text) : make('p.idle', {}, text),
      );
    },
    /** @param {Content} content */
    show(content) {
      questions = undefined;
      shown = { content, viewer: showContent(element, content, { onPageClick, onLimit: () => questions?.onLimit() }) };
      element.scrollTop = 0;
      return shown.viewer;
    },
    /** @param {Question[]} list @param {() => void} onFinish @param {(() => void) | undefined} onNextLesson */
    ask(list, onFinish, onNextLesson) {
      questions = shown && questionsPanel(list, shown.viewer, onFinish, onNextLesson);
      if (questions) element.prepend(questions.element);
    },
  };
}
