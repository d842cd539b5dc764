// about: the members that Node lacks are absent, in each context
// order: fixed
const source = `[Math.sumPrecise, Iterator.zip, Iterator.zipKeyed, ...['chunks', 'windows', 'includes', 'join'].map(
  (name) => Iterator.prototype[name]), ArrayBuffer.prototype.transferToImmutable, Iterator.concat].map((each) => typeof each).join()`;
console.log(eval(source));
console.log(require('node:vm').runInNewContext(source));
