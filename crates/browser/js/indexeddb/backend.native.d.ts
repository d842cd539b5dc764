// Keys are encoded as in `keys.js`. A range runs from its first key up to but without its second.

/** A store as one transaction sees it, from its start to its commit or abort. */
export type Place = [database: number, transaction: number, store: number];
export type Range = [from: string, to: string];
export type Stored = [tokens: string, buffers: Uint8Array<ArrayBuffer>[]];
export type IndexKeys = [index: number, isUnique: boolean, keys: string[]];
export type Row = [key: string, primaryKey: string, value: Stored | undefined];

/** The number of a name, whether or not it has a database. Names are JSON, which keeps lone surrogates. */
export function find(origin: string, name: string): number;
export function list(origin: string): [name: string, version: number][];
/** The bytes that an origin has stored. */
export function usage(origin: string): number;

/** Gives the id of the request's replies, which is also that of the connection. */
export function open(client: number, database: number, version: number | undefined): number;
export function deleteDatabase(client: number, database: number): number;
/** What the last upgrade gave to `commit`. */
export function schemaOf(database: number): string | undefined;
/** A connection has heard of a change of version, and is still open. */
export function stayOpen(database: number): void;
export function close(database: number, connection: number): void;

/** Gives the id of a transaction, and of its replies. */
export function begin(client: number, database: number, scope: number[], writes: boolean): number;
export function hasStarted(database: number, transaction: number): boolean;
/** Asks for one `result` reply, which is not sent before the transaction has started. */
export function request(database: number, transaction: number, writes: boolean): void;
/** Before the transaction has started, this only makes sure of a reply when it has. */
export function commit(database: number, transaction: number, schema: string | undefined): void;
export function abort(database: number, transaction: number): void;

/** Changes nothing if it gives a refusal. Otherwise the key generator moves on to `number`, unless it is past that. */
export function put(
  place: Place,
  key: string,
  value: Stored,
  indexes: IndexKeys[],
  overwrites: boolean,
  number: number,
): [refusal: 'exists' | 'not-unique' | 'quota', index: number] | undefined;
/** False if the index is unique and has one of the keys. */
export function addToIndex(place: Place, primaryKey: string, keys: IndexKeys): boolean;
export function deleteRange(place: Place, from: string, to: string): void;
export function deleteIndex(place: Place, index: number): void;
export function deleteStore(place: Place): void;
/** The key generator gives the number after this one. */
export function lastNumber(place: Place): number;
export function count(place: Place, index: number | undefined, from: string, to: string): number;
export function scan(
  place: Place,
  index: number | undefined,
  range: Range,
  isReversed: boolean,
  most: number,
  withValues: boolean,
): Row[];
