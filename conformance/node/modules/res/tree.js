// Lays out files in a fresh folder. An object is written as JSON, and '-> target' makes a symbolic link.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { createRequire } = require('node:module');

module.exports = (files) => {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'modules-')));
  process.on('exit', () => fs.rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries({ 'main.cjs': 'module.exports = (name, options) => import(name, options);', ...files })) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content !== 'string') fs.writeFileSync(file, JSON.stringify(content));
    else if (content.startsWith('-> ')) fs.symlinkSync(content.slice(3), file);
    else fs.writeFileSync(file, content);
  }
  const print = (label, text) => console.log(`${label}: ${text}`.replaceAll(root, '').replaceAll(__dirname, 'res'));
  const failed = (label, error) => print(label, `${error.name} ${error.code} ${error.message}`);
  const local = createRequire(path.join(root, 'main.cjs'));
  const load = local('./main.cjs');
  return {
    root,
    print,
    require: local,
    import: load,
    attempt(label, action) {
      try {
        print(label, action());
      } catch (error) {
        failed(label, error);
      }
    },
    attemptImport: (specifier, options, show = (namespace) => namespace.default) =>
      load(specifier, options).then((namespace) => print(specifier, show(namespace)), (error) => failed(specifier, error)),
  };
};
