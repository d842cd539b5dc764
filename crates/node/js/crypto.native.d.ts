type Done = (error: null, key: Uint8Array) => void;

export type Purpose =
  'random bytes' | 'digest' | 'hkdf' | 'signature' | 'key' | 'key pair' | 'shared secret' | 'prime' | 'cipher';

export function hashNames(): string[];
export function findHash(label: string): [algorithm: number, size: number] | undefined;
/** With a key, it is an HMAC. */
export function startHash(algorithm: number, key?: Uint8Array): number;
export function copyHash(id: number): number;
export function updateHash(id: number, bytes: Uint8Array): void;
export function finishHash(id: number): Uint8Array;

// With `done`, these work on the thread pool and return nothing.
export function pbkdf2(
  password: Uint8Array,
  salt: Uint8Array,
  length: number,
  algorithm: number,
  rounds: number,
  done?: Done,
): Uint8Array;
export function scrypt(
  password: Uint8Array,
  salt: Uint8Array,
  length: number,
  costs: [logCost: number, blockSize: number, parallelism: number],
  done?: Done,
): Uint8Array;

/** A work request that does nothing but take its turn in the thread pool. */
export function queueEmptyWork(purpose: Purpose, done: () => void): void;
