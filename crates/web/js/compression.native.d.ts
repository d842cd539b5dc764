/** The output and how much input is left, or a fault. */
export type Progress = [output: Uint8Array, inputLeft: number] | [code: string, message: string, errno?: number];

/** Gives the number of a stream. */
export function open(compresses: boolean, format: 'deflate' | 'deflate-raw' | 'gzip'): number;
export function feed(id: number, input: Uint8Array): void;
/** Makes up to `space` bytes. */
export function advance(id: number, finishes: boolean, space: number): Progress;
export function close(id: number): void;
