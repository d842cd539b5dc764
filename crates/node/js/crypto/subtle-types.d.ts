import type { Slots } from './crypto-key.js';

/** A normalized algorithm. */
export type Parameters = { name: string } & Record<string, any>;
export type Done = (error: unknown, result?: any) => void;
/** Starts what Node does on the thread pool. */
export type Work = (done: Done) => void;

/** A function checks what Node checks at once, and leaves the rest to its work. */
export interface Algorithm {
  /** For each operation that it has, the name of the dictionary that it takes. */
  operations: Record<string, string>;
  /** For each type of key that it has, what that may be used for. */
  usages: Record<string, string[]>;
  /** The formats that it imports. */
  formats: string[];
  /** Throws unless `key` suits it, and gives the other members of its `algorithm`. */
  describe(key: any, parameters: Parameters): object;
  /** The `kty` of its JSON Web Keys, and the `alg` if they have one. Without this, it exports no keys. */
  jwk?(algorithm: Parameters): { kty: string; alg?: string };
  /** The name under which natives know its points. */
  curve?(parameters: Parameters): string;
  generateKey?(parameters: Parameters): Work;
  /** In bits, of a key that is derived for it. */
  keyLength?(parameters: Parameters): number | null;
  encrypt?(parameters: Parameters, key: Slots, data: Uint8Array): Work;
  decrypt?(parameters: Parameters, key: Slots, data: Uint8Array): Work;
  sign?(parameters: Parameters, key: Slots, data: Uint8Array): Work;
  verify?(parameters: Parameters, key: Slots, data: Uint8Array, signature: Uint8Array): Work;
  deriveBits?(parameters: Parameters, key: Slots, length: number | null): Work;
}
