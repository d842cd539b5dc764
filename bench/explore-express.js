// An Express app that reads a balance, waits for its store, and writes it back. Two deposits can lose one another.
const express = require('express');

const store = { balance: 0 };
const pause = () => new Promise((resolve) => setTimeout(resolve, 2));

const app = express().use(express.json());
app.post('/deposit', async (request, response) => {
  const { balance } = store;
  await pause();
  store.balance = balance + request.body.amount;
  response.json(store);
});

const server = app.listen(0, '127.0.0.1', async () => {
  const deposit = (amount) =>
    fetch(`http://127.0.0.1:${server.address().port}/deposit`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ amount }),
    }).then((reply) => reply.json());
  await Promise.all([deposit(10), new Promise((resolve) => setTimeout(resolve, 20)).then(() => deposit(5))]);
  console.log(store.balance === 15 ? 'ok' : 'BUG: a deposit was lost');
  server.close();
});
