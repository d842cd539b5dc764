export type Cipher = [family: string, mode: string];

/** Converts `data` in place, and gives the vector that follows its last whole block. Undefined if a counter runs out. */
export function convert(
  cipher: Cipher,
  key: Uint8Array,
  iv: Uint8Array,
  encrypts: boolean,
  data: Uint8Array,
): Uint8Array | undefined;
/** The vector with which an AEAD begins its text. */
export function firstVector(cipher: Cipher, key: Uint8Array, nonce: Uint8Array): Uint8Array;
export function tag(
  cipher: Cipher,
  key: Uint8Array,
  nonce: Uint8Array,
  associated: Uint8Array,
  ciphertext: Uint8Array,
): Uint8Array;
/** AES-KW. Undefined if the length is wrong, or the check fails. */
export function wrapKey(key: Uint8Array, encrypts: boolean, data: Uint8Array): Uint8Array | undefined;
