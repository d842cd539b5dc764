// about: glob walks a tree, with a promise and as a stream.
// order: fixed
import fs from 'node:fs';
import os from 'node:os';
import { Readable } from 'node:stream';
import { glob, globIterate } from 'glob';
const cwd = fs.mkdtempSync(`${os.tmpdir()}/glob-`);
fs.mkdirSync(`${cwd}/src/deep`, { recursive: true });
for (const name of ['a.js', 'src/b.js', 'src/c.ts', 'src/deep/d.js', 'src/.hidden.js']) fs.writeFileSync(`${cwd}/${name}`, '');
console.log((await glob('**/*.js', { cwd, ignore: '**/deep/**' })).sort());
console.log((await Readable.from(globIterate('src/**/*.{js,ts}', { cwd, dot: true })).toArray()).toSorted());
fs.rmSync(cwd, { recursive: true });
