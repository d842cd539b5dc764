/**
 * What the engine knows a value to be, whatever its prototype says: 'Object', 'Array', 'Error', 'Map', 'Map Iterator',
 * 'Promise', 'Proxy', 'Module', 'Arguments', 'Uint8Array', 'AsyncFunction', 'Number' (boxed) and so on.
 * For a primitive, its type in lower case.
 */
export function kindOf(value: unknown): string;

export function promiseDetails(promise: object): [state: 'pending' | 'fulfilled' | 'rejected', result: unknown];

/** Both are null once the proxy is revoked. */
export function proxyDetails(proxy: object): [target: object | null, handler: object | null];

/** What a collection holds, or an iterator over one has left, without advancing it. Pairs are flattened. */
export function previewEntries(collection: object): [entries: unknown[], arePairs: boolean];

/** `Object.keys` without the indices, whose number would set its cost. */
export function typedArrayKeys(array: ArrayBufferView): string[];

/** Keeps a rejection from being reported, without the job that a `catch` would queue. */
export function markPromiseHandled(promise: object): void;

/** Another object for the same memory. */
export function aliasOf(buffer: SharedArrayBuffer): SharedArrayBuffer;
