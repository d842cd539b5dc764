'use strict';
// Versions of TLS and cipher suites, and OpenSSL's language for choosing among the suites.

/** @typedef {{ name: string, standardName: string, number: number, version: number, words: string[] }} Suite */

/** By their numbers on the wire. @type {Record<string, number>} */
const VERSIONS = { TLSv1: 0x301, 'TLSv1.1': 0x302, 'TLSv1.2': 0x303, 'TLSv1.3': 0x304 };
const { TLSv1: TLS_1_0, 'TLSv1.2': TLS_1_2, 'TLSv1.3': TLS_1_3 } = VERSIONS;

/** In OpenSSL's order of preference. */
const NUMBERS = `TLS_AES_256_GCM_SHA384 1302 TLS_CHACHA20_POLY1305_SHA256 1303 TLS_AES_128_GCM_SHA256 1301
  TLS_AES_128_CCM_SHA256 1304 TLS_AES_128_CCM_8_SHA256 1305 ECDHE-ECDSA-AES256-GCM-SHA384 c02c
  ECDHE-RSA-AES256-GCM-SHA384 c030 DHE-RSA-AES256-GCM-SHA384 9f ECDHE-ECDSA-CHACHA20-POLY1305 cca9
  ECDHE-RSA-CHACHA20-POLY1305 cca8 DHE-RSA-CHACHA20-POLY1305 ccaa ECDHE-ECDSA-AES128-GCM-SHA256 c02b
  ECDHE-RSA-AES128-GCM-SHA256 c02f DHE-RSA-AES128-GCM-SHA256 9e ECDHE-ECDSA-AES256-SHA384 c024
  ECDHE-RSA-AES256-SHA384 c028 DHE-RSA-AES256-SHA256 6b ECDHE-ECDSA-AES128-SHA256 c023 ECDHE-RSA-AES128-SHA256 c027
  DHE-RSA-AES128-SHA256 67 ECDHE-ECDSA-AES256-SHA c00a ECDHE-RSA-AES256-SHA c014 DHE-RSA-AES256-SHA 39
  ECDHE-ECDSA-AES128-SHA c009 ECDHE-RSA-AES128-SHA c013 DHE-RSA-AES128-SHA 33 AES256-GCM-SHA384 9d
  AES128-GCM-SHA256 9c AES256-SHA256 3d AES128-SHA256 3c AES256-SHA 35 AES128-SHA 2f`;

/** @param {string} name @param {number} number @returns {Suite} */
function describe(name, number) {
  if (name.startsWith('TLS_')) return { name, standardName: name, number, version: TLS_1_3, words: [] };
  const [, exchange = 'RSA', signer = 'RSA', cipher] = /^(?:(ECDHE|DHE)-(\w+)-)?(.*)/.exec(name) ?? [];
  const mode = cipher.replace(/^AES(\d+)(?:-(GCM))?/, (_, bits, gcm) => `AES_${bits}_${gcm ?? 'CBC'}`);
  const keys = exchange === 'RSA' ? 'RSA' : `${exchange}_${signer}`;
  const standardName = `TLS_${keys}_WITH_${mode.replaceAll('-', '_')}${cipher.endsWith('1305') ? '_SHA256' : ''}`;
  const version = name.endsWith('-SHA') ? TLS_1_0 : TLS_1_2;
  const words = [name, 'ALL', 'DEFAULT', 'HIGH', `k${exchange}`, `a${signer}`, exchange, ...cipher.split('-')];
  words.push(
    .../** @type {Record<string, string[]>} */ ({ ECDHE: ['EECDH', 'ECDH'], DHE: ['EDH', 'DH'], RSA: [] })[exchange],
  );
  if (signer === 'ECDSA') words.push(signer);
  if (cipher.startsWith('AES')) words.push('AES', cipher.includes('GCM') ? 'AESGCM' : 'CBC');
  words.push(...(version === TLS_1_2 ? ['TLSv1.2'] : ['SHA1', 'SSLv3']));
  return { name, standardName, number, version, words };
}

const SUITES = Array.from(NUMBERS.matchAll(/(\S+)\s+(\S+)/g), ([, name, hex]) => describe(name, parseInt(hex, 16)));

const DEFAULT_CIPHERS = `TLS_AES_256_GCM_SHA384 TLS_CHACHA20_POLY1305_SHA256 TLS_AES_128_GCM_SHA256
  ECDHE-RSA-AES128-GCM-SHA256 ECDHE-ECDSA-AES128-GCM-SHA256 ECDHE-RSA-AES256-GCM-SHA384 ECDHE-ECDSA-AES256-GCM-SHA384
  DHE-RSA-AES128-GCM-SHA256 ECDHE-RSA-AES128-SHA256 DHE-RSA-AES128-SHA256 ECDHE-RSA-AES256-SHA384
  DHE-RSA-AES256-SHA384 ECDHE-RSA-AES256-SHA256 DHE-RSA-AES256-SHA256 HIGH !aNULL !eNULL !EXPORT !DES !RC4 !MD5 !PSK
  !SRP !CAMELLIA`.replace(/\s+/g, ':');

/** @type {Map<string, Suite[]>} */
const chosen = new Map();

/** Gives none if the list names nothing, though TLS 1.3 keeps its usual suites where it names none of those. @param {string} list */
function chooseSuites(list) {
  if (!chosen.has(list)) chosen.set(list, readList(list));
  return /** @type {Suite[]} */ (chosen.get(list));
}

/** @param {string} list */
function readList(list) {
  const rules = list.split(/[:, ]+/).filter(Boolean);
  const [newRules, oldRules] = [true, false].map((is) => rules.filter((rule) => /^!?TLS_/.test(rule) === is));
  const newer = newRules.flatMap((rule) => SUITES.filter(({ name }) => name === rule));
  /** @type {Set<Suite>[]} */
  const [older, banned] = [new Set(), new Set()];
  for (const rule of oldRules) {
    const [, sign, terms] = /^([!+-]?)([^@]*)/.exec(rule) ?? [];
    const wanted = terms.split('+');
    for (const suite of SUITES.filter(({ words }) => wanted.every((word) => words.includes(word)))) {
      const wasListed = sign !== '' && older.delete(suite);
      if (sign === '!') banned.add(suite);
      else if (sign === '' ? !banned.has(suite) : sign === '+' && wasListed) older.add(suite);
    }
  }
  if ((oldRules.length > 0 && older.size === 0) || (newRules.length > 0 && newer.length === 0)) return [];
  return [...(newer.length > 0 ? newer : SUITES.slice(0, 3)), ...older];
}

/** @param {number} number */
const suiteOf = (number) => SUITES.find((suite) => suite.number === number);

/** @param {number} number */
const versionName = (number) => Object.keys(VERSIONS).find((name) => VERSIONS[name] === number);

module.exports = { DEFAULT_CIPHERS, SUITES, TLS_1_0, TLS_1_2, TLS_1_3, VERSIONS, chooseSuites, suiteOf, versionName };
