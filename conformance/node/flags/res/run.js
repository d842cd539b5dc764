const { Worker } = require('node:worker_threads');

// Runs a script or a file in a worker, and prints what it printed.
module.exports = async function run(script, options) {
  console.log('>', JSON.stringify(options));
  const worker = new Worker(script, { eval: !script.startsWith('./'), stdout: true, stderr: true, ...options });
  const errors = [];
  worker.on('error', (error) => errors.push(`error: ${error.code ?? error.message}`));
  const [output, code] = await Promise.all([worker.stdout.toArray(), new Promise((done) => worker.on('exit', done))]);
  console.log([output.join('').trim(), ...errors, `exit ${code}`].join('\n'));
};
