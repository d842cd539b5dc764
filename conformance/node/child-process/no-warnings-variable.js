// about: NODE_NO_WARNINGS silences warnings if it is 1, and only then.
// order: fixed
const { spawnSync } = require('node:child_process');

for (const NODE_NO_WARNINGS of ['1', '0']) {
  const { stderr } = spawnSync(process.execPath, ['-e', 'process.emitWarning("careful")'], { env: { NODE_NO_WARNINGS } });
  console.log(NODE_NO_WARNINGS, stderr.includes('careful'));
}
