'use strict';

const assert = require('node:assert/strict');
const { createServer } = require('node:http');
const { afterEach, beforeEach, describe, it } = require('node:test');
const { Prices } = require('../src/prices.js');

describe('prices', function () {
  let server, prices, requests;

  beforeEach(function (_, done) {
    requests = 0;
    server = createServer((request, response) => {
      requests++;
      response.end(`${request.url.length}`);
    });
    server.listen(0, '127.0.0.1', () => {
      prices = new Prices(`http://127.0.0.1:${server.address().port}`);
      done();
    });
  });

  afterEach(function (_, done) {
    server.close(done);
    server.closeAllConnections();
  });

  it('come from the server', async function () {
    assert.equal(await prices.of('tea'), 4);
  });

  it('are asked for once', async function () {
    await Promise.all([prices.of('tea'), prices.of('tea')]);
    assert.equal(requests, 1);
  });

  it('are listed in the order of the basket', async function () {
    const list = [];
    await Promise.all(['tea', 'coffee'].map(async (item) => list.push(await prices.of(item))));
    assert.deepEqual(list, [4, 7]);
  });
});
