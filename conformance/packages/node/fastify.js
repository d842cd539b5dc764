// about: Fastify validates, runs its hooks in order and answers over a socket.
// order: fixed
const app = require('fastify')();
for (const hook of ['onRequest', 'preHandler', 'onSend']) app.addHook(hook, async () => void console.log(hook));
const schema = { body: { type: 'object', required: ['name'], properties: { name: { type: 'string' } } } };
app.post('/greet', { schema }, async (request) => ({ greeting: `hello ${request.body.name}` }));
app.listen({ port: 0, host: '127.0.0.1' }).then(async (base) => {
  for (const body of [{ name: 'Ada' }, {}]) {
    const response = await fetch(`${base}/greet`, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
    console.log(response.status, await response.text());
  }
  await app.close();
  console.log('closed');
});
