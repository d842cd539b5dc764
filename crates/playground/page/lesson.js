// A lesson's goal and text.

import { LESSONS } from 'playground/course.js';
import { make } from 'viewer/elements.js';

/** The course puts code between backticks. @param {string} text */
export const prose = (text) => text.split('`').map((part, index) => (index % 2 === 1 ? make('code', {}, part) : part));

/** @param {number} index @param {(index: number) => void} onChoose */
export function lessonText(index, onChoose) {
  const { title, goal, text, experiment } = LESSONS[index];
  /** @param {string} label @param {string} sign @param {number} other */
  const turn = (label, sign, other) =>
    make(
      'button',
      { 'aria-label': label, title: label, disabled: !LESSONS[other], onclick: () => onChoose(other) },
      sign,
    );
  return [
    make(
      'div.row',
      {},
      make('h2', {}, title),
      make('span.detail', {}, `${index + 1} of ${LESSONS.length}`),
      turn('Previous lesson', '‹', index - 1),
      turn('Next lesson', '›', index + 1),
    ),
    make('p.goal', {}, make('b', {}, 'Goal: '), ...prose(goal)),
    ...text.map((paragraph) => make('p', {}, ...prose(paragraph))),
    make('p.experiment', {}, make('b', {}, 'Then try: '), ...prose(experiment)),
  ];
}
