import { LitElement, css, html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

class TodoList extends LitElement {
  static properties = { items: { state: true }, label: { reflect: true } };
  static styles = css`:host { display: block; width: 80px } button { width: 100%; color: teal }`;
  constructor() {
    super();
    this.items = ['a'];
  }
  add() {
    this.items = [String(this.items.length), ...this.items];
    this.label = 'changed';
    console.log('clicked');
    this.updateComplete.then(() => console.log(this.outerHTML, this.renderRoot.querySelectorAll('i').length));
  }
  updated(changed) {
    console.log(`updated ${[...changed.keys()]}`, getComputedStyle(this.renderRoot.querySelector('button')).color);
  }
  render() {
    return html`<button @click=${this.add}><slot></slot>${repeat(this.items, String, (item) => html`<i>${item}</i>`)}</button>`;
  }
}
customElements.define('todo-list', TodoList);
console.log('defined');
