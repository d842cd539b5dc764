// about: A FileHandle's close waits for the operations under way, and later ones fail.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const { Readable } = require('node:stream');

(async () => {
  const handle = await fs.promises.open('file', 'w+');
  console.log(await handle.write('one '), await handle.writev([Buffer.from('two ')]));
  await handle.writeFile(['three', Buffer.from(' ')]);
  await handle.appendFile(Readable.from(['four', '!']));
  console.log(await handle.read(Buffer.alloc(3), 0, 3, 4), (await handle.stat()).size, await handle.readFile('utf8'));
  await handle.truncate(7);

  handle.on('close', () => console.log('close event'));
  const reading = handle.read({ buffer: Buffer.alloc(9), position: 0 }).then(({ bytesRead }) => console.log('read', bytesRead));
  const closing = handle.close().then(() => console.log('closed', handle.fd));
  console.log('still open:', handle.fd !== -1);
  await Promise.all([reading, closing]);
  await handle.stat().catch((error) => console.log(error.message, error.code, error.syscall));
  console.log(await handle.close());

  const streamed = await fs.promises.open('file');
  for await (const chunk of streamed.createReadStream({ encoding: 'utf8', highWaterMark: 4 })) console.log(chunk);
})();
