// about: SuperTest starts a server for each request and checks the answer.
// order: fixed
const supertest = require('supertest');
const app = (request, response) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ url: request.url }));
(async () => {
  console.log((await supertest(app).get('/a').query({ b: 1 }).expect(200)).body);
  await supertest(app).post('/b').send({ c: 1 }).expect(404).catch((error) => console.log(error.message));
})();
