// about: What `glob` and `path.matchesGlob` match.
// order: fixed
const fs = require('fs');
const cwd = fs.mkdtempSync(`${require('os').tmpdir()}/glob-`);
for (const file of ['a.js', 'b.ts', '.c.js', 'src/d.js', 'src/e/f.js', '.git/g.js']) {
  fs.mkdirSync(require('path').dirname(`${cwd}/${file}`), { recursive: true });
  fs.writeFileSync(`${cwd}/${file}`, '');
}
for (const pattern of ['*', '**', '**/*.js', '*.{js,ts}', '.*', 'src/**', '*/', '**/', './src/?.js', 'src/../a.js', '@(a|b).*', '!(a).*', 'none/*', 'src', ['a.js', '*.js']]) {
  console.log(pattern, fs.globSync(pattern, { cwd }).sort());
}
console.log(fs.globSync('**/*.js', { cwd, exclude: ['src/e/**'] }).sort(), fs.globSync('**/*.js', { cwd, exclude: (path) => path === 'src' }));
console.log(['a/*.js', '**/b.js', '*.js', 'a/{b,c}.*'].map((pattern) => require('path').matchesGlob('a/b.js', pattern)));
fs.glob('src/*', { cwd, withFileTypes: true }, async (error, found) => {
  console.log(found.map((each) => [each.name, each.isFile(), each.parentPath.slice(cwd.length)]).sort());
  console.log(await Array.fromAsync(fs.promises.glob('*.ts', { cwd })));
  fs.rmSync(cwd, { recursive: true });
});
