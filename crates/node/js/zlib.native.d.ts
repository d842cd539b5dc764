export type Format = 'raw' | 'zlib' | 'gzip' | 'either';
export type Progress = [output: Uint8Array, inputLeft: number] | [code: string, message: string];

export function open(
  compresses: boolean,
  format: Format,
  tuning: [level: number, strategy: number, memLevel: number],
  windowBits: number,
  dictionary: Uint8Array | undefined,
  singleMember: boolean,
): number;
export function close(id: number): void;
export function reset(id: number): void;
/** The stream must just have been flushed. */
export function tune(id: number, level: number, strategy: number): void;
export function feed(id: number, input: Uint8Array): void;
/** Makes up to `space` bytes. With `done`, it works on the thread pool and returns nothing. */
export function advance(
  id: number,
  flush: number,
  space: number,
  done?: (error: null, progress: Progress) => void,
): Progress;
export function crc32(start: number, bytes: Uint8Array): number;
