const seen = [];
for (const name of ['a', 'b', 'c']) require('node:crypto').randomBytes(1, () => seen.push(name));
setTimeout(() => seen.push('timeout'), 5);
process.on('exit', () => console.log(seen.join() === 'c,timeout,b,a' ? 'BUG' : 'fine'));
