'use strict';
// `net.SocketAddress` and `net.BlockList`.

const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { validateArray, validateInteger, validateObject, validateString } = require('../internal/validate.js');
const { parseAddress } = require('../net.native');
const { toPort } = require('./endpoints.js');

/** @typedef {{ text: string, first: bigint, last: bigint }} Rule */

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
/** An IPv4 address is compared as the IPv6 address that it maps to. */
const MAPPED = 0xffffn << 32n;

/** @param {string} name @param {object} shown @param {number} depth @param {any} options */
const show = (name, shown, depth, options) =>
  `${name} ${require('#web/inspect.js').inspect(shown, { ...options, depth: options.depth == null ? null : depth - 1 })}`;

class SocketAddress {
  #fields;

  /** @param {unknown} value @returns {value is SocketAddress} */
  static isSocketAddress(value) {
    return typeof value === 'object' && value !== null && #fields in value;
  }

  /** @param {string} input */
  static parse(input) {
    validateString(input, 'input');
    const url = require('#web/url.js').URL.parse(`http://${input}`);
    const address = url?.hostname.replace(/^\[|\]$/g, '') ?? '';
    if (!url || !parseAddress(address)) return undefined;
    const port = Number(url.port || (/:0*80$/.test(input) ? 80 : 0));
    return new SocketAddress({ address, port, family: address.includes(':') ? 'ipv6' : 'ipv4' });
  }

  /** @param {{ address?: string, family?: string, port?: number, flowlabel?: number }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: given = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = given?.toLowerCase?.();
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', given);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    const number = toPort(port, 'options.port');
    validateInteger(flowlabel, 'options.flowlabel', 0, 2 ** 32 - 1);
    const parsed = address.includes(':') === (family === 'ipv6') && parseAddress(address);
    if (!parsed) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    this.#fields = { address: parsed[0], port: number, family, flowlabel: family === 'ipv6' ? flowlabel : 0 };
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    return depth < 0 ? this : show('SocketAddress', this.#fields, depth, options);
  }
}

/** @typedef {string | SocketAddress} Given */

/** @param {Given} given @param {string} family @param {string} name */
function read(given, family, name) {
  if (!SocketAddress.isSocketAddress(given)) {
    validateString(given, name);
    validateString(family, 'family');
    given = new SocketAddress({ address: given, family });
  }
  const { address } = given;
  const bytes = parseAddress(address)?.[1] ?? new Uint8Array();
  const number = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const isIpv4 = bytes.length === 4;
  return {
    address,
    number: isIpv4 ? MAPPED | number : number,
    bits: isIpv4 ? 32 : 128,
    label: isIpv4 ? 'IPv4' : 'IPv6',
  };
}

/** @param {Given} given @param {string} family @returns {Rule} */
function addressRule(given, family) {
  const { address, number, label } = read(given, family, 'address');
  return { text: `Address: ${label} ${address}`, first: number, last: number };
}

/** @param {Given} start @param {Given} end @param {string} family @returns {Rule} */
function rangeRule(start, end, family) {
  const [first, last] = [read(start, family, 'start'), read(end, family, 'end')];
  if (first.number > last.number) throw invalidArgValue('start', start, 'must come before end');
  return { text: `Range: ${first.label} ${first.address}-${last.address}`, first: first.number, last: last.number };
}

/** @param {Given} network @param {number} prefix @param {string} family @returns {Rule} */
function subnetRule(network, prefix, family) {
  const { address, number, bits, label } = read(network, family, 'network');
  validateInteger(prefix, 'prefix', 0, bits);
  const hosts = (1n << BigInt(bits - prefix)) - 1n;
  return { text: `Subnet: ${label} ${address}/${prefix}`, first: number & ~hosts, last: number | hosts };
}

/** @param {string} cidr */
function cidrRule(cidr) {
  validateString(cidr, 'cidr');
  const [, network, prefix] = /^(.+)\/(\d+)$/.exec(cidr) ?? [];
  if (!network) throw invalidArgValue('cidr', cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  return subnetRule(network, Number(prefix), network.includes(':') ? 'ipv6' : 'ipv4');
}

class BlockList {
  /** The newest first. @type {Rule[]} */
  #rules = [];

  /** @param {unknown} value */
  static isBlockList(value) {
    return typeof value === 'object' && value !== null && #rules in value;
  }

  /** @param {Rule} rule */
  #remove({ text }) {
    this.#rules = this.#rules.filter((rule) => rule.text !== text);
  }

  /** @param {Given} address */
  addAddress(address, family = 'ipv4') {
    const rule = addressRule(address, family);
    this.#remove(rule);
    this.#rules.unshift(rule);
  }

  /** @param {Given[]} addresses */
  addAddresses(addresses, family = 'ipv4') {
    validateArray(addresses, 'addresses');
    for (const address of addresses) this.addAddress(address, family);
  }

  /** @param {Given} start @param {Given} end */
  addRange(start, end, family = 'ipv4') {
    this.#rules.unshift(rangeRule(start, end, family));
  }

  /** @param {Given} network @param {number} prefix */
  addSubnet(network, prefix, family = 'ipv4') {
    this.#rules.unshift(subnetRule(network, prefix, family));
  }

  /** @param {string} cidr */
  addCIDR(cidr) {
    this.#rules.unshift(cidrRule(cidr));
  }

  /** @param {string[]} cidrs */
  addCIDRs(cidrs) {
    validateArray(cidrs, 'cidrs');
    this.#rules.unshift(...cidrs.map(cidrRule).reverse());
  }

  /** @param {Given} address */
  removeAddress(address, family = 'ipv4') {
    this.#remove(addressRule(address, family));
  }

  /** @param {Given} start @param {Given} end */
  removeRange(start, end, family = 'ipv4') {
    this.#remove(rangeRule(start, end, family));
  }

  /** @param {Given} network @param {number} prefix */
  removeSubnet(network, prefix, family = 'ipv4') {
    this.#remove(subnetRule(network, prefix, family));
  }

  /** @param {string} cidr */
  removeCIDR(cidr) {
    this.#remove(cidrRule(cidr));
  }

  /** @param {Given} address */
  check(address, family = 'ipv4') {
    try {
      const { number } = read(address, family, 'address');
      return this.#rules.some(({ first, last }) => first <= number && number <= last);
    } catch (error) {
      if (error.code === 'ERR_INVALID_ARG_TYPE') throw error;
      return false;
    }
  }

  clear() {
    this.#rules = [];
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data */
  fromJSON(data) {
    const lines = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(lines) || lines.some((line) => typeof line !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], data);
    }
    for (const line of lines) {
      const [, kind, family, first, second] = /^(\w+): (IPv[46]) ([\da-f.:]+)(?:[-/](\S+))?$/i.exec(line) ?? [];
      if (kind === 'Address') this.addAddress(first, family);
      else if (kind === 'Range') this.addRange(first, second, family);
      else if (kind === 'Subnet') this.addSubnet(first, Number(second), family);
    }
  }

  get rules() {
    return this.#rules.map(({ text }) => text);
  }

  get size() {
    return this.#rules.length;
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    return depth < 0 ? this : show('BlockList', { rules: this.rules }, depth, options);
  }
}

/** @param {unknown} list @param {string} name */
function validateBlockList(list, name) {
  if (!BlockList.isBlockList(list)) throw invalidArgType(name, 'net.BlockList', list);
}

/** @param {BlockList | undefined} list @param {string} address */
const isBlocked = (list, address) => list?.check(address, address.includes(':') ? 'ipv6' : 'ipv4');

/** @param {string} address */
const blocked = (address) => codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`);

module.exports = { BlockList, SocketAddress, blocked, isBlocked, validateBlockList };
