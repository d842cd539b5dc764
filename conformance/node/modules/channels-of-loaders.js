// about: `require`, `import()` and the console publish to diagnostics channels.
// order: fixed
const { subscribe, tracingChannel } = require('node:diagnostics_channel');

const seen = [];
for (const name of ['require', 'import']) {
  const steps = ['start', 'end', 'asyncEnd', 'error'].map((step) => [step, ({ id, url }) => seen.push(`${name} ${step} ${id ?? url}`)]);
  tracingChannel(`module.${name}`).subscribe(Object.fromEntries(steps));
}
subscribe('console.log', (args) => args.push('added'));
require('node:os');
import('node:absent').catch(() => console.log(seen.join('\n')));
