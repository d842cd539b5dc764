import type { EventEmitter, Signal } from '../events/types.js';
import type { Duplex, Options as StreamOptions } from '../stream/types.js';
import type { Connection, Listener } from './handles.js';

export interface Address {
  address: string;
  family: string;
  port: number;
}

export interface LookupAddress {
  address: string;
  family: number;
}
export type Lookup = (
  host: string,
  options: { family?: number; hints?: number; all?: boolean },
  callback: (error: Error | null, found: LookupAddress[] | string, family?: number) => void,
) => void;

/** Where to listen or connect. */
export interface Endpoint {
  port?: number | string | null;
  host?: string;
  path?: string;
  family?: number | string;
  lookup?: Lookup;
  autoSelectFamily?: boolean;
  autoSelectFamilyAttemptTimeout?: number;
  signal?: Signal;
  hints?: number;
  timeout?: number;
}

export interface SocketOptions extends StreamOptions {
  handle?: Connection;
  pauseOnCreate?: boolean;
}

export interface Socket extends Duplex {
  connecting: boolean;
  timeout?: number;
  server: Server | null;
  _handle: Connection | null;
  readonly pending: boolean;
  _writeGeneric: unknown;
  readonly readyState: 'opening' | 'open' | 'readOnly' | 'writeOnly' | 'closed';
  readonly bufferSize: number | undefined;
  readonly bytesRead: number;
  readonly bytesWritten: number;
  readonly localAddress: string | undefined;
  readonly localFamily: string | undefined;
  readonly localPort: number | undefined;
  readonly remoteAddress: string | undefined;
  readonly remoteFamily: string | undefined;
  readonly remotePort: number | undefined;
  address(): Partial<Address>;
  connect(...args: unknown[]): this;
  destroySoon(): void;
  resetAndDestroy(): this;
  setTimeout(milliseconds: number, callback?: () => void): this;
  setKeepAlive(): this;
  setNoDelay(): this;
  ref(): this;
  unref(): this;
}

export interface ServerOptions {
  allowHalfOpen?: boolean;
  pauseOnConnect?: boolean;
  highWaterMark?: number;
}

export interface Server extends EventEmitter, ServerOptions {
  maxConnections?: number | null;
  _connections: number;
  _handle: Listener | null;
  _unref: boolean;
  /** Counts calls of `listen` and `close`, so that a look-up can tell whether it is still wanted. */
  _listeningId: number;
  readonly listening: boolean;
  listen(...args: unknown[]): this;
  address(): Address | null;
  getConnections(callback: (error: null, count: number) => void): this;
  close(callback?: (error?: Error) => void): this;
  ref(): this;
  unref(): this;
  _emitCloseIfDrained(): void;
}
