// The list of lessons and of the learner's programs.

import { LESSONS } from 'playground/course.js';
import { lessonKeys, load, ownKeys, titleOf } from 'playground/programs.js';
import { read, write } from 'playground/storage.js';
import { make } from 'viewer/elements.js';

/** @param {string} key A lesson whose questions have all been answered. */
export const markFinished = (key) => write(`finished/${key}`, true);

/** @param {(key: string) => void} onChoose */
export function programMenu(onChoose) {
  const properties = { 'aria-label': 'Lesson or program', onchange: () => onChoose(element.value) };
  const element = /** @type {HTMLSelectElement} */ (make('select.programs', properties));
  /** @param {string} value @param {string} text */
  const option = (value, text) => make('option', { value }, text);
  /** @param {string} key */
  const title = (key) => titleOf(load(key) ?? { code: '', isPage: false, scenario: '' });
  return {
    element,
    /** @param {string} current */
    show(current) {
      const lessons = lessonKeys.map((key, index) => {
        const marks = `${read(key) ? ' (edited)' : ''}${read(`finished/${key}`) ? ' ✓' : ''}`;
        return option(key, `${index + 1}. ${LESSONS[index].title}${marks}`);
      });
      const own = [...new Set([...ownKeys(), current])].filter((key) => !lessonKeys.includes(key));
      element.replaceChildren(
        make('optgroup', { label: 'Lessons' }, ...lessons),
        make(
          'optgroup',
          { label: 'Your programs', hidden: own.length === 0 },
          ...own.map((key) => option(key, title(key))),
        ),
      );
      element.value = current;
    },
  };
}
