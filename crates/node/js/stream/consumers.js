'use strict';
// `node:stream/consumers`.

const { Blob } = require('#web/blob.js');
const { TextDecoder } = require('#web/encoding.js');
const { Buffer } = require('../buffer.js');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} source @returns {Promise<any>} */
async function blob(source) {
  const chunks = [];
  for await (const chunk of source) chunks.push(chunk);
  return new Blob(chunks);
}

/** @param {Source} source @returns {Promise<ArrayBuffer>} */
const arrayBuffer = async (source) => (await blob(source)).arrayBuffer();

/** @param {Source} source */
async function text(source) {
  const decoder = new TextDecoder();
  let whole = '';
  for await (const chunk of source)
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

module.exports = {
  arrayBuffer,
  blob,
  text,
  /** @param {Source} source */
  buffer: async (source) => Buffer.from(await arrayBuffer(source)),
  /** @param {Source} source */
  bytes: async (source) => new Uint8Array(await arrayBuffer(source)),
  /** @param {Source} source */
  json: async (source) => JSON.parse(await text(source)),
};
