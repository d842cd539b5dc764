// about: fs-extra writes, copies, moves and removes a tree.
// order: fixed
const fs = require('fs-extra');
const os = require('node:os');
const path = require('node:path');
(async () => {
  const root = await fs.mkdtemp(path.join(os.tmpdir(), 'tree-'));
  const at = (name) => path.join(root, name);
  await fs.outputJson(at('a/b/c.json'), { n: 1 });
  await fs.ensureSymlink(at('a/b/c.json'), at('a/link'));
  await fs.copy(at('a'), at('copy'));
  await fs.move(at('copy'), at('deep/moved'));
  console.log((await fs.readdir(at('deep/moved'), { recursive: true })).sort(), await fs.readJson(at('deep/moved/link')));
  await fs.move(at('a'), at('deep')).catch((error) => console.log(error.message));
  await fs.remove(root);
  console.log(await fs.pathExists(root));
})();
