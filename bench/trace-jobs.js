// Timers, immediates, ticks and awaits that do nothing else: a million events, at the highest cost for each.
async function worker() {
  for (let round = 0; round < 2200; round++) {
    await new Promise((resolve) => setTimeout(resolve, round % 5));
    await new Promise((resolve) => setImmediate(resolve));
    await new Promise((resolve) => process.nextTick(resolve));
  }
}
for (let count = 0; count < 16; count++) worker();
