import { For, batch, createEffect, createResource, createSignal } from 'solid-js';
import html from 'solid-js/html';
import { render } from 'solid-js/web';

const root = document.getElementById('root');
render(() => {
  const [items, setItems] = createSignal([1]);
  const [user] = createResource(async () => (await fetch('res/user-bo.json')).json());
  createEffect(() => console.log(`${items()} ${user()?.name}: ${root.textContent}`));
  const add = (event) => batch(() => [2, 3].forEach((item) => setItems([...items(), event.isTrusted && item])));
  return html`<button id="add" onClick=${add}>add</button><${For} each=${items}>${(item) => html`<i>${item}</i>`}<//>`;
}, root);
