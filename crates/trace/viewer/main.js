import { readData, showContent } from 'viewer/content.js';
import { make } from 'viewer/elements.js';
import { showSuite } from 'viewer/suite.js';

/** @type {import('./types.js').Content | { suite: import('./types.js').Suite }} */
const content = readData();
const main = document.body.appendChild(make('main'));
if ('suite' in content) {
  document.title = 'Tests · everytick';
  showSuite(main, content.suite);
} else {
  document.title = `${('races' in content ? content.races.usual : content.trace).title} · everytick`;
  showContent(main, content).element.focus({ preventScroll: true });
}
