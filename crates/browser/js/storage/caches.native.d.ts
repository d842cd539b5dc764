// A cache is a number, and lasts after its name has been deleted. An entry's head is JSON.

/** Each name with its cache, oldest first. */
export function list(origin: string): [name: string, cache: number][];
export function open(origin: string, name: string): number;
export function remove(origin: string, name: string): boolean;
/** The bytes that an origin has stored. */
export function usage(origin: string): number;

/** Oldest first. With a `path`, only the entries whose URL is that without its query. */
export function entries(cache: number, path: string | undefined): [id: number, head: string][];
/** No other agent gets in between `entries` and these. */
export function bodyOf(cache: number, id: number): Uint8Array;
export function add(cache: number, path: string, head: string, body: Uint8Array): void;
export function removeEntry(cache: number, id: number): void;
