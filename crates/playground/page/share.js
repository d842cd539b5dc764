// The dialog that shares a program as a link, or a run as a file.

import { holdsProgram, linkTo } from 'playground/link.js';
import { make } from 'viewer/elements.js';

/** @import { Program } from './programs.js' */
/** @import { Content } from 'viewer/types.js' */

/** @param {Content} content */
async function download(content) {
  const empty = await (await fetch('/viewer')).text();
  // Outside a string JSON has no `<`, and inside one its escape means the same.
  const page = empty.replace('id="data">null', () => `id="data">${JSON.stringify(content).replaceAll('<', '\\u003c')}`);
  const href = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
  make('a', { href, download: 'trace' in content ? 'trace.html' : 'outcomes.html' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(link: string) => void} onOpenLink */
export function shareDialog(onOpenLink) {
  /** @param {string} name @param {Record<string, unknown>} properties */
  const field = (name, properties) => /** @type {HTMLInputElement} */ (make(`input.${name}`, properties));
  const link = field('link', { 'aria-label': 'Link to this program', readOnly: true, onfocus: () => link.select() });
  const given = field('given', { 'aria-label': 'A link that you were given', placeholder: 'Paste a link here' });
  const note = make('p.detail', { role: 'status' });
  /** @param {string} text */
  const say = (text) => () => void (note.textContent = text);
  const copy = () => navigator.clipboard.writeText(link.value).then(say('The link is copied.'), () => link.focus());
  const save = /** @type {HTMLButtonElement} */ (make('button.download', {}, 'Download the viewer'));
  function open() {
    if (!holdsProgram(given.value)) return say('That is not a link to a program.')();
    element.close();
    return onOpenLink(given.value);
  }
  const element = /** @type {HTMLDialogElement} */ (
    make(
      'dialog',
      { 'aria-label': 'Share' },
      make('h2', {}, 'Share this program'),
      make('p', {}, 'The link holds the whole program. It opens for anyone who is running everytick play.'),
      make('div.row', {}, link, make('button', { onclick: copy }, 'Copy')),
      make('h2', {}, 'Share the last run'),
      make('p', {}, 'One file with the code, its output and every step. It opens in a browser, without everytick.'),
      save,
      make('h2', {}, 'Open a link'),
      make('p', {}, 'For a link that does not open by itself, as it was made on another port.'),
      make('div.row', {}, given, make('button.open', { onclick: open }, 'Open')),
      note,
      make('button.close', { onclick: () => element.close() }, 'Close'),
    )
  );
  return {
    element,
    /** @param {Program} program @param {Content | undefined} content */
    async show(program, content) {
      [link.value, given.value, note.textContent, save.disabled] = [await linkTo(program), '', '', !content];
      save.onclick = () => content && download(content).catch(say('The playground has stopped. Start it again.'));
      element.showModal();
    },
  };
}
