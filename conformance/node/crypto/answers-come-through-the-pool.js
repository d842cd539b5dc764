// about: A crypto callback or digest comes in the poll phase, after a trip through the pool, unless there is nothing to do.
// order: fixed
const crypto = require('node:crypto');

const steps = [
  (done) => crypto.randomBytes(4, done),
  (done) => crypto.randomBytes(0, done),
  (done) => crypto.randomFill(new Uint8Array(3), 1, done),
  (done) => crypto.randomInt(5, 6, done),
  (done) => crypto.randomInt(5, 6, done),
  (done) => crypto.pbkdf2('p', 's', 2, 5, 'sha256', done),
  (done) => crypto.scrypt('p', 's', 6, { N: 2 }, done),
  (done) => crypto.hkdf('sha256', 'k', 's', 'i', 7, done),
  (done) => crypto.subtle.digest('SHA-256', new Uint8Array(1)).then((digest) => done(null, digest)),
  (done) => crypto.subtle.digest('MD5', new Uint8Array(1)).catch((error) => done(error.name)),
];

function run(index) {
  if (index === steps.length) return;
  let stage = 'at once';
  steps[index]((error, result) => {
    console.log(index, stage, error, result?.byteLength ?? result);
    setImmediate(run, index + 1);
  });
  stage = 'in a tick';
  process.nextTick(() => {
    stage = 'in a microtask';
    Promise.resolve().then(() => process.nextTick(() => (stage = 'in the loop')));
  });
}
run(0);
