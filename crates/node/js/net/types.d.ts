import type { EventEmitter, Signal } from '../events/types.js';
import type { Duplex, Options as StreamOptions } from '../stream/types.js';
import type { BlockList } from './block-list.js';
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
  fd?: number;
  localAddress?: string;
  localPort?: number;
  ipv6Only?: boolean;
  reusePort?: boolean;
  readableAll?: boolean;
  writableAll?: boolean;
}

export interface OnRead {
  buffer: Uint8Array | (() => Uint8Array);
  callback(count: number, buffer: Uint8Array): boolean | void;
}

/** What a socket takes, and a server gives to each of its sockets. */
interface ConnectionOptions {
  noDelay?: boolean;
  keepAlive?: boolean;
  keepAliveInitialDelay?: number;
  blockList?: BlockList;
}

export interface SocketOptions extends StreamOptions, ConnectionOptions {
  fd?: number;
  onread?: OnRead;
  typeOfService?: number;
  handle?: Connection;
  pauseOnCreate?: boolean;
}

export interface Socket extends Duplex {
  connecting: boolean;
  timeout?: number;
  server: Server | null;
  _server?: Server | null;
  _handle: Connection | null;
  /** The name that was looked up. */
  _host?: string;
  /** The socket whose handle a TLS socket has taken over. */
  _parent?: Socket;
  autoSelectFamilyAttemptedAddresses?: string[];
  readonly _connecting: boolean;
  readonly pending: boolean;
  _writeGeneric: unknown;
  readonly readyState: 'opening' | 'open' | 'readOnly' | 'writeOnly' | 'closed';
  readonly bufferSize: number | undefined;
  readonly bytesRead: number;
  readonly bytesWritten: number | undefined;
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
  setKeepAlive(enabled?: boolean, milliseconds?: number): this;
  setNoDelay(enabled?: boolean): this;
  setTypeOfService(value: number): this;
  getTypeOfService(): number;
  ref(): this;
  unref(): this;
}

export interface ServerOptions extends ConnectionOptions {
  allowHalfOpen?: boolean;
  pauseOnConnect?: boolean;
  highWaterMark?: number;
}

export interface Server extends EventEmitter, ServerOptions {
  maxConnections?: number | null;
  /** In seconds, unlike the option. */
  keepAliveInitialDelay: number;
  _pipeName?: string;
  _connectionKey?: string;
  _connections: number;
  _handle: Listener | null;
  _unref: boolean;
  /** Counts calls of `listen` and `close`, so that a look-up can tell whether it is still wanted. */
  _listeningId: number;
  readonly listening: boolean;
  listen(...args: unknown[]): this;
  address(): Address | string | null;
  getConnections(callback: (error: null, count: number) => void): this;
  close(callback?: (error?: Error) => void): this;
  ref(): this;
  unref(): this;
  _emitCloseIfDrained(): void;
}
