// HPACK. A list holds names and values in turn. No table may hold the fields that are named in `sensitive`.

export function encode(list: string[], sensitive: string[]): Uint8Array;
/** Gives nothing if the block is malformed. Each number has its own decoder, until it is released. */
export function decode(session: number, block: Uint8Array): [list: string[], sensitive: string[]] | undefined;
export function release(session: number): void;
