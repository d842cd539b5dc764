import type { EventEmitter, Signal } from '../events/types.js';
import type { Endpoint, Server as NetServer, Socket as NetSocket } from '../net/types.js';
import type { Callback, Chunk, Failure, Readable, Stream } from '../stream/types.js';
import type { OutgoingState } from './outgoing-state.js';

export type FieldValue = string | number | string[];
/** An object, a list of pairs, or a flat list of names and values. */
export type Fields = Record<string, FieldValue | undefined> | any[];
export type Bytes = InstanceType<typeof import('../buffer.js').Buffer>;

export interface Socket extends NetSocket {
  _httpMessage?: Outgoing | null;
  parser?: object | null;
}

export interface ParserOptions {
  maxHeaderSize?: number;
  insecureHTTPParser?: boolean;
  httpValidation?: string;
  joinDuplicateHeaders?: boolean;
  maxHeadersCount?: number | null;
}

export interface Incoming extends Readable {
  socket: Socket;
  connection: Socket;
  httpVersion: string | null;
  httpVersionMajor: number;
  httpVersionMinor: number;
  method: string | null;
  url: string;
  statusCode: number;
  statusMessage: string | null;
  rawHeaders: string[];
  rawTrailers: string[];
  headers: Record<string, any>;
  trailers: Record<string, any>;
  readonly headersDistinct: Record<string, string[]>;
  readonly trailersDistinct: Record<string, string[]>;
  readonly signal: Signal;
  joinDuplicateHeaders: boolean;
  complete: boolean;
  aborted: boolean;
  upgrade: boolean | null;
  req?: Request;
  _consuming: boolean;
  _dumped: boolean;
  _dump(): void;
  setTimeout(milliseconds: number, callback?: () => void): this;
}

export interface Outgoing extends Stream {
  _outgoingState: OutgoingState;
  _header: string | null;
  _headerSent: boolean;
  _hasBody: boolean;
  /** The connection ends after this message. */
  _last: boolean;
  _closed: boolean;
  /** The fields whose values go on one line. */
  _uniqueHeaders?: Set<string>;
  _rejectsBody?: boolean;
  _contentLength: number | null;
  _keepAliveTimeout: number;
  _maxRequestsPerSocket?: number;
  maxRequestsOnConnectionReached: boolean;
  shouldKeepAlive: boolean;
  useChunkedEncodingByDefault: boolean;
  chunkedEncoding: boolean;
  sendDate: boolean;
  strictContentLength: boolean;
  finished: boolean;
  writable: boolean;
  destroyed: boolean;
  errored: Failure | null;
  socket: Socket | null;
  connection: Socket | null;
  statusCode?: number;
  agent?: Agent;
  readonly closed: boolean;
  readonly headersSent: boolean;
  readonly writableCorked: number;
  readonly writableEnded: boolean;
  readonly writableFinished: boolean;
  readonly writableHighWaterMark: number;
  readonly writableLength: number;
  readonly writableNeedDrain: boolean;
  readonly writableObjectMode: boolean;
  _implicitHeader(): void;
  /** Called once the whole message has been written to the socket. */
  _finish(): void;
  setHeader(name: string, value: FieldValue): this;
  setHeaders(headers: Map<string, FieldValue>): this;
  appendHeader(name: string, value: FieldValue): this;
  getHeader(name: string): FieldValue | undefined;
  getHeaders(): Record<string, FieldValue>;
  getHeaderNames(): string[];
  getRawHeaderNames(): string[];
  hasHeader(name: string): boolean;
  removeHeader(name: string): void;
  addTrailers(fields: Fields): void;
  flushHeaders(): void;
  _writeRaw(data: string | Uint8Array, encoding?: string | Callback, callback?: Callback): boolean;
  _send(data: string | Uint8Array, encoding?: string, callback?: Callback): boolean;
  readonly outputData: object[];
  readonly outputSize: number;
  write(chunk: Chunk, encoding?: string | Callback | null, callback?: Callback): boolean;
  end(chunk?: Chunk, encoding?: string | Callback | null, callback?: Callback): this;
  cork(): void;
  uncork(): void;
  destroy(error?: Failure | null): this;
  setTimeout(milliseconds: number, callback?: () => void): this;
}

export interface Response extends Outgoing {
  req: Incoming;
  statusCode: number;
  statusMessage: string | undefined;
  /** The client waits for "100 Continue", and has not had it. */
  _expectsContinue: boolean;
  assignSocket(socket: Socket): void;
  detachSocket(socket: Socket): void;
  writeHead(status: number, reason?: string | Fields, fields?: Fields): this;
  writeInformation(status: number, fields?: Fields, callback?: Callback): boolean;
  writeContinue(callback?: Callback): void;
  writeProcessing(callback?: Callback): void;
  writeEarlyHints(hints: Record<string, string | string[]>, callback?: Callback): void;
}

export interface ServerOptions extends ParserOptions {
  IncomingMessage: new (socket: Socket) => Incoming;
  ServerResponse: new (request: Incoming) => Response;
  timeout: number;
  keepAliveTimeout: number;
  keepAliveTimeoutBuffer: number;
  headersTimeout: number;
  requestTimeout: number;
  connectionsCheckingInterval: number;
  maxRequestsPerSocket: number;
  requireHostHeader: boolean;
  httpAllowHalfOpen: boolean;
  uniqueHeaders?: string[];
  rejectNonStandardBodyWrites?: boolean;
  optimizeEmptyRequests?: boolean;
  shouldUpgradeCallback?(request: Incoming): boolean;
}

export interface Server extends NetServer, ServerOptions {
  _uniqueHeaders?: Set<string>;
  _httpConnections: Set<{ socket: Socket; isIdle: boolean }>;
  closeAllConnections(): void;
  closeIdleConnections(): void;
  setTimeout(milliseconds: number, callback?: () => void): this;
}

export interface RequestOptions extends Endpoint, ParserOptions {
  agent?: Agent | false | null;
  _defaultAgent?: Agent;
  _isFetch?: boolean;
  protocol?: string;
  hostname?: string;
  defaultPort?: number;
  socketPath?: string;
  servername?: string;
  noDelay?: boolean;
  method?: string;
  headers?: Fields;
  auth?: string;
  setHost?: boolean;
  uniqueHeaders?: string[];
  setDefaultHeaders?: boolean;
  createConnection?: Agent['createConnection'];
}

export interface Request extends Outgoing, ParserOptions {
  method: string;
  path: string;
  host: string;
  protocol: string;
  res: Incoming | null;
  aborted: boolean;
  reusedSocket: boolean;
  /** Node's `fetch` does not use this module, so the module's diagnostics channels say nothing of it. */
  _isFetch?: boolean;
  timeout?: number;
  abort(): void;
  onSocket(socket: Socket | undefined, error?: Failure | null): void;
  clearTimeout(callback?: () => void): void;
  socketPath?: string;
  setNoDelay(enabled?: boolean): void;
  setSocketKeepAlive(enabled?: boolean, milliseconds?: number): void;
}

export interface AgentOptions extends RequestOptions {
  keepAlive?: boolean;
  keepAliveMsecs?: number;
  agentKeepAliveTimeoutBuffer?: number;
  proxyEnv?: Record<string, string | undefined>;
  maxSockets?: number;
  maxFreeSockets?: number;
  maxTotalSockets?: number;
  scheduling?: 'fifo' | 'lifo';
}

export type OnSocket = (error: Failure | null | undefined, socket?: Socket) => void;

export interface Agent extends EventEmitter {
  options: AgentOptions;
  defaultPort: number;
  protocol: string;
  keepAlive: boolean;
  keepAliveMsecs: number;
  agentKeepAliveTimeoutBuffer: number;
  maxSockets: number;
  maxFreeSockets: number;
  maxTotalSockets: number;
  totalSocketCount: number;
  scheduling: 'fifo' | 'lifo';
  requests: Record<string, Request[]>;
  sockets: Record<string, Socket[]>;
  freeSockets: Record<string, Socket[]>;
  getName(options?: RequestOptions): string;
  addRequest(request: Request, options: RequestOptions, port?: number, localAddress?: string): void;
  createConnection(options: RequestOptions, callback: OnSocket): Socket | undefined;
  createSocket(request: Request, options: RequestOptions, callback: OnSocket): void;
  removeSocket(socket: Socket, options: RequestOptions): void;
  keepSocketAlive(socket: Socket): boolean;
  reuseSocket(socket: Socket, request: Request): void;
  destroy(): void;
}
