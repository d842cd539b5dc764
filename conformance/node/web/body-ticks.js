// about: Node reads a body or a blob that is in memory within a set number of microtasks.
// order: fixed
async function count(name, read) {
  let ticks = 0;
  read().then(() => console.log(name, ticks));
  for (; ticks < 20; ticks++) await null;
}
(async () => {
  await count('no body', () => new Response().text());
  await count('text', () => new Response('1').text());
  await count('json', () => new Response('1').json());
  await count('clone', () => new Response('1').clone().text());
  await count('blob text', () => new Blob(['1']).text());
  await count('blob buffer', () => new Blob(['1']).arrayBuffer());
})();
