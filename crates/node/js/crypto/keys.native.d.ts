// A function throws OpenSSL's error if it fails, unless its type says otherwise. A hash is a number from `findHash`.

/** The numbers of an asymmetric key, big-endian. */
export interface Material {
  /** Node's name for the type of key, or OpenSSL's for a curve. */
  algorithm: string;
  /** For RSA the modulus and the exponent, and otherwise the point. */
  public: Uint8Array[];
  /** Empty for a public key. For RSA the other six numbers of PKCS #1, and otherwise the secret. */
  private: Uint8Array[];
  /** What an RSA-PSS key may be used with. */
  limits?: [hash: number, maskHash: number, saltLength: number];
}

/** A salt means PSS, and a negative one the longest or any. A bare ECDSA signature is not in DER. */
export type Scheme = [hash: number, saltLength: number | undefined, isBare: boolean];
/** Sets of identifiers with their values. */
export type Name = [oid: string, value: string][][];
export type GeneralName = [kind: string, value: any];

export interface Fields {
  version: number;
  subject: Name;
  issuer: Name;
  serialNumber: number[];
  validFrom: number;
  validTo: number;
  signatureOid: string;
  signatureName: string | null;
  altNames: GeneralName[] | null;
  infoAccess: [method: string, location: GeneralName][] | null;
  /** Bit 0 is digitalSignature, and bit 5 keyCertSign. */
  keyUsage: number | null;
  extendedKeyUsage: string[] | null;
  /** Null without basic constraints. */
  isAuthority: boolean | null;
  pathLength: number | null;
  keyId: number[] | null;
  authorityKeyId: number[] | null;
  authoritySerialNumber: number[] | null;
}

/** A label of PEM names the structure. */
export function readKey(label: string, der: Uint8Array): Material;
export function writeKey(label: string, key: Material): Uint8Array;
export function isEncrypted(pkcs8: Uint8Array): boolean;
export function decryptKey(pkcs8: Uint8Array, passphrase: Uint8Array): Uint8Array;
export function encryptKey(pkcs8: Uint8Array, cipher: string, passphrase: Uint8Array, seed: Uint8Array): Uint8Array;
export function keyOfSecret(algorithm: string, secret: Uint8Array): Material | undefined;
export function keyOfPoint(algorithm: string, point: Uint8Array): Material | undefined;
export function generateKey(algorithm: string, seed: Uint8Array): Material;

// With `done`, these two work on the thread pool and return nothing.
export function generateRsaKey(
  bits: number,
  exponent: number,
  seed: Uint8Array,
  done?: (error: null, key?: Material) => void,
): Material | undefined;
export function generatePrime(
  bits: number,
  isSafe: boolean,
  seed: Uint8Array,
  done?: (error: null, prime?: Uint8Array) => void,
): Uint8Array | undefined;

/** Ed25519 takes the message, and the others its digest. */
export function sign(key: Material, scheme: Scheme, input: Uint8Array, seed: Uint8Array): Uint8Array;
export function verify(key: Material, scheme: Scheme, input: Uint8Array, signature: Uint8Array): boolean;
export function agree(key: Material, peer: Material): Uint8Array;
/** `operation` is the name of Node's function. */
export function applyRsa(
  operation: string,
  key: Material,
  padding: [constant: number, hash: number, label: Uint8Array],
  input: Uint8Array,
  seed: Uint8Array,
): Uint8Array;

export function isPrime(candidate: Uint8Array, isSafe: boolean): boolean;
/** As long as the modulus, which must be odd. */
export function power(base: Uint8Array, exponent: Uint8Array, modulus: Uint8Array): Uint8Array | undefined;

/** The text is the JSON of its `Fields`. */
export function readCertificate(der: Uint8Array): [length: number, spki: Uint8Array, fields: string] | undefined;
export function isSignedBy(der: Uint8Array, key: Material): boolean;
