// about: A blob of a file cannot be read once the file has changed, and nor can a blob that was made of it.
// order: fixed
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/blob-`);
const path = `${folder}/file`;
fs.writeFileSync(path, 'hello');
try {
  fs.openAsBlob(`${folder}/none`);
} catch (error) {
  console.log('throws', error.code);
}
(async () => {
  const blob = await fs.openAsBlob(path, { type: 'text/plain' });
  console.log(blob.size, blob.type, await blob.text());
  const [slice, joined] = [blob.slice(1), new Blob([blob, '!'])];
  fs.writeFileSync(path, 'changed');
  for (const read of [() => blob.text(), () => slice.bytes(), () => joined.text(), () => blob.stream().getReader().read()]) {
    await read().catch((error) => console.log(error.name, error.message));
  }
  fs.rmSync(folder, { recursive: true });
})();
