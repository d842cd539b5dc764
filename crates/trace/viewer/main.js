import { readData, showContent } from 'viewer/content.js';
import { make } from 'viewer/elements.js';

/** @type {import('./types.js').Content} */
const content = readData();
document.title = `${('races' in content ? content.races.usual : content.trace).title} · everytick`;
showContent(document.body.appendChild(make('main')), content).element.focus({ preventScroll: true });
