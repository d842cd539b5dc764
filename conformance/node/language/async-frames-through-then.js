// about: A stack names the async function that waits at the end of a chain of `then`, unless two wait.
// order: fixed
async function fail() {
  await null;
  throw new Error();
}

const links = {
  forwarded: (promise) => new Promise((resolve, reject) => promise.then(resolve, reject)),
  derived: (promise) => promise.then((value) => value).finally(() => {}),
  twice: (promise) => (promise.catch(() => {}), promise),
};

async function outer(name) {
  await links[name](fail());
}

(async () => {
  for (const name in links) await outer(name).catch((error) => console.log(name, error.stack.includes('at async outer')));
})();
