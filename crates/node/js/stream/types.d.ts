import type { EventEmitter, Signal } from '../events/types.js';
import type { ReadableState } from './readable-state.js';
import type { WritableState } from './writable-state.js';

/** Bytes, text, or in object mode anything but null. */
export type Chunk = any;
/** Programs may fail a stream with any truthy value, but it is an Error by convention. */
export type Failure = Error & { code?: string };
export type Callback = (error?: Failure | null) => void;
export type TransformCallback = (error?: Failure | null, output?: Chunk) => void;
export interface WriteRequest {
  chunk: Chunk;
  encoding: string;
  callback: Callback;
}

export interface Options {
  objectMode?: boolean;
  readableObjectMode?: boolean;
  writableObjectMode?: boolean;
  highWaterMark?: number | null;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
  encoding?: string | null;
  defaultEncoding?: string;
  decodeStrings?: boolean;
  autoDestroy?: boolean;
  emitClose?: boolean;
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  captureRejections?: boolean;
  signal?: Signal;
  construct?(callback: Callback): void;
  destroy?(error: Failure | null, callback: Callback): void;
  read?(this: Readable, size: number): void;
  write?(chunk: Chunk, encoding: string, callback: Callback): void;
  writev?(requests: WriteRequest[], callback: Callback): void;
  final?(callback: Callback): void;
  transform?(chunk: Chunk, encoding: string, callback: TransformCallback): void;
  flush?(callback: TransformCallback): void;
}

export interface FinishedOptions {
  readable?: boolean;
  writable?: boolean;
  error?: boolean;
  cleanup?: boolean;
  signal?: Signal;
}

/** Ours or a package's, with either half or both. */
export type AnyStream = EventEmitter & { [Name in DuplexMember]?: Loosened<Duplex[Name]> } & {
  close?(): void;
  _isStdio?: boolean;
};
type DuplexMember = Exclude<keyof Duplex, keyof EventEmitter>;
type Loosened<Member> = Member extends (...args: infer Args) => Duplex ? (...args: Args) => unknown : Member;
export type Destination = AnyStream & Required<Pick<AnyStream, 'write' | 'end'>>;

export class Stream extends EventEmitter {
  constructor(options?: Options);
  pipe<T extends Destination>(destination: T, options?: { end?: boolean }): T;
}

declare class Destroyable extends Stream {
  get destroyed(): boolean;
  set destroyed(value: boolean);
  get closed(): boolean;
  get errored(): Failure | null;
  destroy(error?: Failure | null, callback?: Callback): this;
  _construct?(callback: Callback): void;
  _destroy(error: Failure | null, callback: Callback): void;
  _undestroy(): void;
}

export class Readable extends Destroyable {
  static from(source: unknown, options?: Options): Readable;
  _readableState: ReadableState;
  readable: boolean;
  readableFlowing: boolean | null;
  readonly readableAborted: boolean;
  readonly readableBuffer: Chunk[];
  readonly readableDidRead: boolean;
  readonly readableEncoding: string | null;
  readonly readableEnded: boolean;
  readonly readableHighWaterMark: number;
  readonly readableLength: number;
  readonly readableObjectMode: boolean;
  _read(size: number): void;
  read(size?: number): Chunk;
  push(chunk: Chunk, encoding?: string): boolean;
  unshift(chunk: Chunk, encoding?: string): boolean;
  setEncoding(encoding: string): this;
  pause(): this;
  resume(): this;
  isPaused(): boolean;
  unpipe(destination?: Destination): this;
  wrap(legacy: AnyStream): this;
  iterator(options?: { destroyOnReturn?: boolean }): AsyncIterableIterator<Chunk>;
  [Symbol.asyncIterator](): AsyncIterableIterator<Chunk>;
}

export class Writable extends Destroyable {
  _writableState: WritableState;
  writable: boolean;
  readonly writableAborted: boolean;
  readonly writableBuffer: WriteRequest[];
  readonly writableCorked: number;
  readonly writableEnded: boolean;
  readonly writableFinished: boolean;
  readonly writableHighWaterMark: number;
  readonly writableLength: number;
  readonly writableNeedDrain: boolean;
  readonly writableObjectMode: boolean;
  _write(chunk: Chunk, encoding: string, callback: Callback): void;
  _writev?(requests: WriteRequest[], callback: Callback): void;
  _final?(callback: Callback): void;
  write(chunk: Chunk, encoding?: string | Callback | null, callback?: Callback): boolean;
  end(chunk?: Chunk, encoding?: string | Callback | null, callback?: Callback): this;
  cork(): void;
  uncork(): void;
  setDefaultEncoding(encoding: string): this;
}

// oxlint-disable-next-line no-unsafe-declaration-merging -- a class can extend only one of the two
export interface Duplex extends Writable {}
// oxlint-disable-next-line no-unsafe-declaration-merging
export class Duplex extends Readable {
  allowHalfOpen: boolean;
}

export class Transform extends Duplex {
  _transform(chunk: Chunk, encoding: string, callback: TransformCallback): void;
  _flush?(callback: TransformCallback): void;
}

export class PassThrough extends Transform {}
