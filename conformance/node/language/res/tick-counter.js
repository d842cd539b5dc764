let tick;
const note = (what) => console.log(`  ${tick}: ${what}`);
const show = (value) => (value instanceof Error ? value.name : JSON.stringify(value));
const watch = (promise) =>
  promise.then(
    (value) => note(`fulfilled ${show(value)}`),
    (reason) => note(`rejected ${show(reason)}`),
  );

// Runs each probe beside a counter of microtasks.
async function measure(probes) {
  for (const [name, probe] of Object.entries(probes)) {
    console.log(name);
    tick = 0;
    queueMicrotask(function count() {
      if (++tick < 60) queueMicrotask(count);
    });
    probe();
    await new Promise(setImmediate);
  }
}

module.exports = { measure, note, watch };
