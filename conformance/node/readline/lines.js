// about: Lines end at CR, LF or both, across chunks, and a question takes the next line.
// order: fixed
const readline = require('node:readline');
const { createInterface } = require('node:readline/promises');
const { PassThrough, Readable } = require('node:stream');
(async () => {
  const input = Readable.from(['one\r', '\ntwo\n\nthr', 'ee\rlast']);
  for await (const line of readline.createInterface({ input, crlfDelay: Infinity })) console.log(JSON.stringify(line));
  const [keys, output] = [new PassThrough(), new PassThrough()];
  const dialogue = createInterface({ input: keys, output });
  dialogue.on('line', (line) => console.log('line', line)).on('close', () => console.log('close'));
  const answer = dialogue.question('Name? ');
  keys.write('Ada\nrest\n');
  console.log('answer', await answer, `${output.read()}`);
  dialogue.close();
  await dialogue.question('Again? ').catch((error) => console.log(error.code));
})();
