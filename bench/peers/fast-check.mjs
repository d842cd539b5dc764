// Runs a page in happy-dom as often as it is told, with fast-check picking the order of responses and their bodies.
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { Window } from 'happy-dom';

const [page, runs] = [readFileSync(process.argv[2], 'utf8'), Number(process.argv[3])];
const settings = { enableJavaScriptEvaluation: true, suppressInsecureJavaScriptEnvironmentWarning: true };
const outcomes = new Set();

async function runPage(scheduler) {
  const { promise: logged, resolve: log } = Promise.withResolvers();
  const window = new Window({ url: 'http://localhost/', console: { ...console, log }, settings });
  window.fetch = scheduler.scheduleFunction(async () => ({ text: scheduler.scheduleFunction(async () => '') }));
  window.document.write(page);
  outcomes.add(await scheduler.waitFor(logged));
  await window.happyDOM.close();
}

await fc.assert(fc.asyncProperty(fc.scheduler(), runPage), { numRuns: runs, seed: 0 });
console.log(`${outcomes.size} outcomes`);
