// about: Node calls listeners in the order added, whatever their phase, and honours once, signal and handleEvent.
// order: fixed
const attempt = (action) => {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(error.name, error.code ?? 'no code');
  }
};

const target = new EventTarget();
const controller = new AbortController();
const say = (text) => () => console.log(text);
target.addEventListener('go', (event) => attempt(() => target.dispatchEvent(event)));
target.addEventListener('go', say('capture'), true);
target.addEventListener('go', say('once'), { once: true });
target.addEventListener('go', say('until aborted'), { signal: controller.signal });
target.addEventListener('go', {
  handleEvent(event) {
    console.log(event.detail, event.eventPhase, event.currentTarget === target, event.isTrusted);
    event.preventDefault();
  },
});
console.log(target.dispatchEvent(new CustomEvent('go', { detail: 1, cancelable: true })));
controller.abort();
console.log(target.dispatchEvent(new CustomEvent('go')));
const { reason } = controller.signal;
console.log(controller, String(reason), reason.code, reason instanceof Error, reason.stack.split('\n')[0]);
attempt(() => new AbortSignal());
attempt(() => new Event());
