// about: A console has its streams as `_stdout` and `_stderr`, and writes to the ones that a program puts there.
// order: fixed
console.log(console._stdout === process.stdout, console._stderr === process.stderr, Object.keys(console).includes('_stdout'));
const lines = [];
const sink = new (require('stream').Writable)({ write: (chunk, _, done) => (lines.push(`${chunk}`), done()) });
const own = new console.Console(process.stdout);
console.log(own._stdout === process.stdout, own._stderr === process.stdout, Object.keys(own).includes('_stdout'));
own._stdout = console._stdout = sink;
own.log('one');
console.log('two');
console._stdout = process.stdout;
console.log(lines);
