// Everything that schedules in a page. `program.mjs` has the notation.
import { PROMISES } from './node-operations.mjs';

const OPENING = `<!doctype html>
<body style="height: 3000px">
<script>
const [timers, frames] = [[], []];
const log = (line) => console.log(line);
const once = { once: true };
const box = () => document.body.insertAdjacentElement('afterbegin', Object.assign(document.createElement('div'), { textContent: 'a' }));
const add = (name, properties) => document.body.appendChild(Object.assign(document.createElement(name), properties));
const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
addEventListener('error', (event) => log(\`uncaught \${event.error.message}\`));
addEventListener('unhandledrejection', (event) => log(\`unhandled \${event.reason.message}\`));
</script>
`;

/** @type {import('./program.mjs').Host} */
export const PAGE = {
  allowance: 5,
  frames: [
    ['html', `${OPENING}<script>\nPROGRAM</script>\n`],
    ['html', `${OPENING}<script type="module">\nPROGRAM</script>\n`],
    ['html', `${OPENING}<script>onload = () => setTimeout(() => {\nPROGRAM}, 50);</script>\n`],
  ],
  files: { 'data.txt': 'data', 'empty.js': '', 'worker.js': 'postMessage(1);' },
  kinds: [
    ...PROMISES,
    [
      0,
      "{ const node = new Text(); new MutationObserver(@).observe(node, { characterData: true }); node.data = 'a'; }",
    ],
    [0, '{ const node = box(); node.onclick = @; node.click(); }'],
    [0, 'clearTimeout(timers.at({0|-1}))'],
    [0, 'cancelAnimationFrame(frames.at({0|-1}))'],
    [
      0,
      "customElements.whenDefined('x-#').then(@); if (!customElements.get('x-#')) customElements.define('x-#', class extends HTMLElement {})",
    ],
    [0, "add('iframe', { onload: @ })"],
    [1, 'timers.push(setTimeout(@))'],
    [1, 'timers.push(setTimeout(@, {0|1|5}))'],
    [1, 'timers.push(setTimeout(@, {0|10|30}))'],
    [
      2,
      '{ let runs = 0; const interval = setInterval(() => { if (++runs === 2) clearInterval(interval); (@)(); }, {0|5}); }',
    ],
    [1, 'AbortSignal.timeout({0|5}).onabort = @'],
    [1, 'frames.push(requestAnimationFrame(@))'],
    [1, 'frames.push(requestAnimationFrame(@))'],
    [1, 'requestIdleCallback(@, { timeout: {20|500} })'],
    [1, '{ const { port1, port2 } = new MessageChannel(); port2.onmessage = @; port1.postMessage(1); }'],
    [1, "addEventListener('message', ({ data }) => data === # && (@)()); postMessage(#)"],
    [1, "new BroadcastChannel('#').onmessage = @; new BroadcastChannel('#').postMessage(1)"],
    [1, "scheduler.postTask(@, { priority: '{user-blocking|user-visible|background}', delay: {0|0|5} })"],
    [1, 'scheduler.yield().then(@)'],
    [1, "addEventListener('hashchange', @, once); location.hash = #"],
    [1, "addEventListener('scroll', @, once); scrollTo(0, 10 * #)"],
    [1, 'new ResizeObserver((_, observer) => { observer.disconnect(); (@)(); }).observe(box())'],
    [1, 'new IntersectionObserver((_, observer) => { observer.disconnect(); (@)(); }).observe(box())'],
    [1, "addEventListener('{DOMContentLoaded|load}', @)"],
    [1, "add('details', { ontoggle: @ }).open = true"],
    [2, 'box().animate({ opacity: [0, 1] }, {1|20}).{ready|finished}.then(@)'],
    [2, 'box().animate({ opacity: [0, 1] }, 1).onfinish = @'],
    [1, "fetch('{data.txt|missing}?#').then(@)"],
    [2, "fetch('data.txt?#').then((response) => response.text()).then(@)"],
    [
      2,
      "{ const request = new XMLHttpRequest(); request.open('GET', 'data.txt?#'); request.{onload|onloadend} = @; request.send(); }",
    ],
    [1, "add('script', { src: 'empty.js?#', async: {true|false}, onload: @ })"],
    [1, "import('./empty.js?#').then(@)"],
    [1, "add('img', { src: 'missing?#', onerror: @ })"],
    [1, "new Blob(['a']).text().then(@)"],
    [1, "new Response('a').text().then(@)"],
    [3, "new Worker('worker.js?#').onmessage = @"],
  ],
};
