export type Format = 'raw' | 'zlib' | 'gzip' | 'either' | 'brotli' | 'zstd';
/** With an `errno`, the code is only how the name of that begins. */
export type Progress = [output: Uint8Array, inputLeft: number] | [code: string, message: string, errno?: number];

export interface Settings {
  dictionary: Uint8Array | undefined;
  singleMember: boolean;
  /** Only for zlib's own formats. */
  tuning?: [level: number, strategy: number, memLevel: number, windowBits: number];
  /** Only for Brotli and Zstandard. */
  parameters?: [key: number, value: number][];
  pledgedSize?: number;
}

/** The stream's number, or the message for a parameter that is refused. */
export function open(compresses: boolean, format: Format, settings: Settings): number | string;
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
