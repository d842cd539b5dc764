// about: X509Certificate shows a certificate's fields, and checks its names, its issuer and its signature
// order: fixed
const { X509Certificate, createPrivateKey } = require('crypto');
const keys = require('./res/test-keys.json');
const { attempt } = require('./res/attempt.js');

const all = ['authority', 'leaf', 'edwards', 'pss'].map((name) => new X509Certificate(keys[name]));
const [, leaf, edwards] = all;
for (const each of all) {
  console.log(each, each.ca, each.toLegacyObject());
  console.log(all.map((other) => `${each.checkIssued(other)} ${each.verify(other.publicKey)}`));
  console.log(each.checkPrivateKey(createPrivateKey(keys.ec)), `${new X509Certificate(each.raw)}` === `${structuredClone(each)}`);
}
const rules = [{}, { wildcards: false }, { partialWildcards: false }, { multiLabelWildcards: true }, { subject: 'always' }];
for (const host of ['EXAMPLE.test', 'leaf.test', 'a.wild.test', 'a.b.wild.test', 'wild.test', '.wild.test', 'p.part.test', 'q.part.test', '.test']) {
  console.log(host, rules.map((options) => leaf.checkHost(host, options)).join());
}
for (const ip of ['127.0.0.1', '127.0.0.2', '::1', '0:0::1', '::2', 'x']) attempt(ip, () => leaf.checkIP(ip));
for (const email of ['me@EXAMPLE.test', 'ME@example.test', 'Own@leaf.test']) console.log(leaf.checkEmail(email), leaf.checkEmail(email, { subject: 'always' }));
console.log(edwards.checkHost('Ünï.test'));
attempt('junk', () => new X509Certificate('junk'));
