exports.bytes = require('fs').readFileSync(`${__dirname}/machine.wasm`);
exports.imports = (call = (number) => number) => ({ env: { base: 8, call, pair: () => new Set([-1n, 0.1]) } });
exports.attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error}`);
  }
};
