// about: Sinon spies, and its fake clock takes over the timers and gives them back.
// order: fixed
const sinon = require('sinon');
(async () => {
  const clock = sinon.useFakeTimers({ now: 1000, toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  const spy = sinon.spy();
  setTimeout(() => Promise.resolve(Date.now()).then(spy), 500);
  await clock.tickAsync(600);
  console.log(spy.args, Date.now());
  clock.restore();
  const stub = sinon.stub().onFirstCall().rejects(new Error('once')).onSecondCall().resolves('twice');
  console.log(await stub().catch((error) => error.message), await stub());
  setTimeout(() => console.log('real again'), 1);
})();
