/** A copy of `payload`, with each byte XORed with the next of `key`. */
export function masked(payload: Uint8Array, key: Uint8Array): Uint8Array;
