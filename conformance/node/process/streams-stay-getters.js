// about: The standard streams of `process` are getters with no setter, also after they have been read.
// order: fixed
const { stdout } = process;
process.stdout = null;
console.log(process.stdout === stdout, Object.getOwnPropertyDescriptor(process, 'stdout').set, 'value' in Object.getOwnPropertyDescriptor(process, 'stdout'));
