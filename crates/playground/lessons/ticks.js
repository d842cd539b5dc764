Promise.resolve().then(() => {
  process.nextTick(() => console.log('late tick'));
  console.log('first promise');
});
Promise.resolve().then(() => console.log('second promise'));
process.nextTick(() => console.log('tick'));

console.log('script');
