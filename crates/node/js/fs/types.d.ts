export type { Signal } from '../events/types.js';
import type { Signal } from '../events/types.js';
import type { Duplex } from '../stream/types.js';

export type Style = 'sync' | 'callback' | 'promise';
export type Done = (error: any, value?: any) => void;
/** One thing that an operation waits for. Without `done` it must finish at once, and return its result or throw. */
export type Step = (done?: Done) => unknown;
export type Steps<T = void> = Generator<Step, T, any>;
export type Operation = (this: Style, ...args: any[]) => Steps<unknown>;
/** Checks that an argument is a path, or that it is a descriptor. */
export type ToFile = (file: unknown) => string | number;

export interface Options {
  encoding?: string | null;
  signal?: Signal;
  flag?: string | number;
  mode?: string | number;
  flush?: boolean;
  recursive?: boolean;
  withFileTypes?: boolean;
  bigint?: boolean;
  throwIfNoEntry?: boolean;
  bufferSize?: number;
  buffer?: unknown;
}

/** The part of a buffer to read into or write from, and the place in the file. */
export interface Range {
  buffer?: ArrayBufferView;
  offset?: number | null;
  length?: number | null;
  position?: number | bigint | null;
}

export interface RemoveOptions {
  force: boolean;
  recursive: boolean;
  maxRetries: number;
  retryDelay: number;
}

export interface CopyOptions {
  dereference: boolean;
  errorOnExist: boolean;
  force: boolean;
  preserveTimestamps: boolean;
  recursive: boolean;
  verbatimSymlinks: boolean;
  mode?: number;
  filter?: (from: string, to: string) => unknown;
}

/** The functions that a file stream calls, which its `fs` option can replace. */
export type StreamCalls = Record<'open' | 'close' | 'read' | 'write' | 'writev' | 'fsync', (...args: any[]) => void>;

export interface StreamOptions extends Options {
  fd?: number | import('./file-handle.js').FileHandle | null;
  fs?: StreamCalls;
  flags?: string | number;
  start?: number;
  end?: number;
  autoClose?: boolean;
  highWaterMark?: number;
}

/** A ReadStream or a WriteStream. */
export interface FileStream extends Duplex {
  fd: number | null;
  path?: string | Uint8Array;
  flags?: string | number;
  mode?: string | number;
  flush?: boolean;
  start?: number;
  /** The position of the next read or write, if `start` was given. */
  pos?: number;
  bytesRead: number;
  bytesWritten: number;
  autoClose: boolean;
  readonly pending: boolean;
  /** An old way for a subclass to open the file. It must emit 'open' or 'error'. */
  open?(): void;
  close(callback?: (error?: Error | null) => void): void;
  destroySoon(): void;
}
