// about: A copy of process, made from its descriptors, shares its values until one of them is assigned to.
// order: fixed
const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(process));
console.log(copy.stdout === copy.stdout, copy.stdout === process.stdout, copy.argv === process.argv);
copy.argv = ['changed'];
console.log(copy.argv, process.argv.length);
process.env = { ONLY: '1' };
console.log(copy.env === process.env, copy.env === copy.env, process.env);
