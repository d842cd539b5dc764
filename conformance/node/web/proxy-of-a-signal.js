// about: The getters and methods of a signal and of an event target work on a proxy. Private fields of the program do not.
// order: fixed
const controller = new AbortController();
const signal = new Proxy(controller.signal, {});
signal.addEventListener('abort', () => console.log('aborted', signal.aborted, signal.reason));
console.log(signal.aborted);
controller.abort('why');

class Own {
  #value = 1;
  get value() {
    return this.#value;
  }
}
try {
  console.log(new Proxy(new Own(), {}).value);
} catch (error) {
  console.log(error.name);
}
