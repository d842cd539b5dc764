// about: Plain command lines of the shell: written ones, and seeded random mixes of quotes, variables and operators.
// order: fixed
const { spawnSync } = require('child_process');
const fs = require('fs');
const cwd = fs.mkdtempSync(`${require('os').tmpdir()}/shell-`);
const lines = [
  'echo a > one; echo b >> one && cat one - < one', 'mkdir-not; echo $?', 'false || echo no && echo yes', 'cat none; echo $?',
  'X=1 node -p process.env.X; echo "[$X]"', 'export Y="a  b"; echo $Y "$Y" | cat | cat', 'cd /; pwd', 'env -i A=b env',
  'echo "a\\tb" -n; /bin/echo -n "a\\tb"', 'echo > two; echo * "*" t?o [ot]?? none*', 'sleep 0.01; exit 300', 'exec echo last; echo never',
  'node -e "console.error(1)" 2>&1 | cat', 'echo a # comment\necho b', 'cat < none', 'echo ~ a~ "~"',
];
let seed = 1;
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
const parts = ['a', ' ', ' ', '"b c"', "'$S'", '$S', '"$S"', '${E}', '$E', '""', '\\ ', '\\"', '"\\$"', '$?', '=', ' && echo ', '; false || echo ', 'é', '$ '];
for (let count = 0; count < 60; count++) lines.push(`echo ${Array.from({ length: 6 }, () => pick(parts)).join('')}`);
for (const line of lines) {
  const env = { PATH: `${require('path').dirname(process.execPath)}:/bin`, S: ' x  y ', E: '', HOME: '/home' };
  const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd, env, encoding: 'utf8' });
  console.log(JSON.stringify([line, status, stdout, stderr]));
}
fs.rmSync(cwd, { recursive: true });
