// about: a worker starts in its parent's time zone, and its own TZ does not move that; a vm context shares the zone
// order: fixed
const { Worker, isMainThread } = require('worker_threads');
if (isMainThread) {
  process.env.TZ = 'Asia/Tokyo';
  console.log(require('vm').runInNewContext('new Date(0).getHours()'));
  new Worker(__filename, { env: { TZ: 'Europe/Berlin' } }).on('exit', () => console.log(new Date(0).getHours()));
} else {
  const before = new Date(0).getHours();
  process.env.TZ = 'America/New_York';
  require('fs').writeSync(1, `${before} ${new Date(0).getHours()}\n`);
}
