'use strict';
// Which certificates are trusted, and OpenSSL's check of a chain against them.

const { isReal } = require('#web/outside.native');
const { peekNow, timeOrigin } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { readBlocks } = require('../crypto/pem.js');
const { X509Certificate, stateOf } = require('../crypto/x509.js');
const processObject = require('../internal/process-object.js');
const native = require('../tls.native');

/** @typedef {InstanceType<typeof X509Certificate>} Certificate */

const HINT = '; if the root CA is installed locally, try running Node.js with --use-system-ca';
const REASONS = {
  CERT_HAS_EXPIRED: 'certificate has expired',
  CERT_NOT_YET_VALID: 'certificate is not yet valid or the system clock is incorrect',
  CERT_SIGNATURE_FAILURE: 'certificate signature failure',
  DEPTH_ZERO_SELF_SIGNED_CERT: `self-signed certificate${HINT}`,
  INVALID_PURPOSE: 'unsuitable certificate purpose',
  PATH_LENGTH_EXCEEDED: 'path length constraint exceeded',
  SELF_SIGNED_CERT_IN_CHAIN: 'self-signed certificate in certificate chain',
  UNABLE_TO_GET_ISSUER_CERT: `unable to get issuer certificate${HINT}`,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'unable to get local issuer certificate',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: `unable to verify the first certificate${HINT}`,
};
const PURPOSES = { server: '1.3.6.1.5.5.7.3.1', client: '1.3.6.1.5.5.7.3.2' };
/** The virtual clock starts in the past. So, like a file, a certificate that is made before this counts as older than the run. */
const LATEST_START = Date.UTC(2050, 0);

/** By their DER in base64. @type {Map<string, Certificate>} */
const parsed = new Map();
const MOST_PARSED = 1000;

/** @param {string} base64 */
function certificateOf(base64) {
  if (parsed.size > MOST_PARSED) parsed.clear();
  if (!parsed.has(base64)) parsed.set(base64, new X509Certificate(Buffer.from(base64, 'base64')));
  return /** @type {Certificate} */ (parsed.get(base64));
}

/** @param {Uint8Array} der */
const toBase64 = (der) => Buffer.from(der).toString('base64');

/** Each certificate of a PEM text, as its DER in base64. @param {string | ArrayBufferView} pem */
function readCertificates(pem) {
  const input = typeof pem === 'string' ? pem : new Uint8Array(pem.buffer, pem.byteOffset, pem.byteLength);
  return readBlocks(input).flatMap(({ label, der }) => (label.endsWith('CERTIFICATE') ? toBase64(der) : []));
}

/** Leaves out what is no certificate, as OpenSSL does for authorities. @param {string[]} list */
const parseAll = (list) =>
  list.flatMap((base64) => {
    try {
      return certificateOf(base64);
    } catch {
      return [];
    }
  });

/** @type {{ bundled?: string[], extra?: string[], replacement?: string[] }} `setDefaultCACertificates` sets the last. */
const roots = {};

const bundledRoots = () => (roots.bundled ??= native.bundledRoots().map(toBase64));

/** @returns {string[]} */
function extraRoots() {
  const path = processObject.get().env.NODE_EXTRA_CA_CERTS;
  try {
    return (roots.extra ??= path ? readCertificates(require('../fs.js').readFileSync(path)) : []);
  } catch (error) {
    const text = `Ignoring extra certs from \`${path}\`, load failed: ${error.message}`;
    require('../internal/warnings.js').emitWarning(text);
    return (roots.extra = []);
  }
}

/** @param {Certificate} certificate */
const isSelfSigned = (certificate) => {
  const { authorityKeyId, keyId } = stateOf(certificate).fields;
  return (
    certificate.subject === certificate.issuer && (!authorityKeyId || !keyId || `${authorityKeyId}` === `${keyId}`)
  );
};

/** The authorities of a context. */
class TrustStore {
  /** @type {string[]} */
  added = [];
  usesDefaults = true;
  allowsPartialChain = false;

  /** Whether the system decides. */
  get isSystem() {
    return isReal() && this.usesDefaults && !roots.replacement;
  }

  /** Those that may have issued `certificate`, or be it. @param {Certificate} certificate */
  #candidates(certificate) {
    if (!this.usesDefaults) return parseAll(this.added);
    if (roots.replacement) return parseAll([...this.added, ...roots.replacement]);
    // Parsing every bundled root would take longer than a handshake, so only those that hold the issuer's name are.
    const names = stateOf(certificate)
      .fields.issuer.flat()
      .map(([, value]) => Buffer.from(value));
    const bundled = native.bundledRoots(names).map(toBase64);
    return parseAll([...this.added, ...extraRoots(), ...bundled]);
  }

  /**
   * The chain from the first of `sent` towards a root, and how much of it is not trusted.
   * @param {string[]} sent
   */
  buildChain(sent) {
    const [own, ...others] = sent.map(certificateOf);
    const chain = [own];
    let untrusted = Infinity;
    for (let last = own; ; chain.push(last)) {
      const candidates = this.#candidates(last);
      const isListed = candidates.some((each) => toBase64(each.raw) === toBase64(last.raw));
      if (isListed && (isSelfSigned(last) || this.allowsPartialChain))
        untrusted = Math.min(untrusted, chain.length - 1);
      if (isSelfSigned(last)) break;
      const issued = (/** @type {Certificate} */ each) => !chain.includes(each) && last.checkIssued(each);
      const trusted = candidates.find((each) => issued(each) && !timeProblem(each)) ?? candidates.find(issued);
      if (trusted) untrusted = Math.min(untrusted, chain.length);
      const issuer = trusted ?? (untrusted < chain.length ? undefined : others.find(issued));
      if (!issuer) break;
      last = issuer;
    }
    return { chain, isAnchored: untrusted < chain.length };
  }

  /**
   * Why a chain is not to be trusted. As in Node, the last problem that OpenSSL would meet is the one that is told.
   * @param {string[]} sent @param {keyof PURPOSES} role @param {string} host
   * @returns {(Error & { code: string }) | undefined}
   */
  verify(sent, role, host) {
    const fail = (/** @type {keyof REASONS} */ code) => Object.assign(new Error(REASONS[code]), { code });
    if (sent.length === 0) return fail('UNABLE_TO_GET_ISSUER_CERT');
    if (this.isSystem && role === 'server') {
      const [code, message] =
        native.checkChain(
          sent.map((each) => Buffer.from(each, 'base64')),
          host,
        ) ?? [];
      if (!code) return undefined;
      if (this.added.length === 0) return Object.assign(new Error(message), { code });
    }
    const { chain, isAnchored } = this.buildChain(sent);
    const problems = [
      anchorProblem(chain, isAnchored, this.allowsPartialChain),
      ...chain.map((certificate, depth) => usageProblem(certificate, depth, role)),
      chain.length === 1 && !isAnchored && !isSelfSigned(chain[0]) && 'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
      ...chain
        .flatMap((certificate, depth) => [timeProblem(certificate), signatureProblem(certificate, chain[depth + 1])])
        .reverse(),
    ];
    const code = /** @type {keyof REASONS | undefined} */ (problems.findLast(Boolean));
    return code && fail(code);
  }
}

/** @param {Certificate[]} chain @param {boolean} isAnchored @param {boolean} allowsPartialChain */
function anchorProblem(chain, isAnchored, allowsPartialChain) {
  const hasRoot = isSelfSigned(chain[chain.length - 1]);
  if (isAnchored) return !hasRoot && !allowsPartialChain && 'UNABLE_TO_GET_ISSUER_CERT';
  if (!hasRoot) return 'UNABLE_TO_GET_ISSUER_CERT_LOCALLY';
  return chain.length === 1 ? 'DEPTH_ZERO_SELF_SIGNED_CERT' : 'SELF_SIGNED_CERT_IN_CHAIN';
}

/** @param {Certificate} certificate @param {number} depth @param {keyof PURPOSES} role */
function usageProblem(certificate, depth, role) {
  const { extendedKeyUsage, pathLength, version } = stateOf(certificate).fields;
  if (pathLength !== null && depth - 1 > pathLength) return 'PATH_LENGTH_EXCEEDED';
  const isUnfit = depth > 0 && !certificate.ca && !(version === 1 && isSelfSigned(certificate));
  return (isUnfit || extendedKeyUsage?.includes(PURPOSES[role]) === false) && 'INVALID_PURPOSE';
}

/** @param {Certificate} certificate */
function timeProblem(certificate) {
  const [{ validFrom, validTo }, now] = [stateOf(certificate).fields, timeOrigin() + peekNow()];
  if (validFrom > (isReal() ? now : Math.max(now, LATEST_START))) return 'CERT_NOT_YET_VALID';
  return validTo < now && 'CERT_HAS_EXPIRED';
}

/** @param {Certificate} certificate @param {Certificate | undefined} issuer */
const signatureProblem = (certificate, issuer) =>
  issuer && !certificate.verify(issuer.publicKey) && 'CERT_SIGNATURE_FAILURE';

module.exports = {
  TrustStore,
  bundledRoots,
  certificateOf,
  extraRoots,
  isSelfSigned,
  parseAll,
  readCertificates,
  roots,
  toBase64,
};
