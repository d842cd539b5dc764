import type { Server as NetServer, Socket as NetSocket } from '../net/types.js';
import type { Context } from './context.js';

/** What a handshake has settled. Certificates are DER in base64. */
export interface Agreement {
  version: number;
  suite: number;
  protocol?: string;
  peerChain: string[];
  isResumed?: boolean;
}

export type Event =
  | [kind: 'hello', serverName: string | undefined, protocols: string[], wantsStatus?: boolean]
  | [kind: 'established', agreement: Agreement]
  | [kind: 'data', bytes: Uint8Array]
  | [kind: 'end']
  | [kind: 'session', session: Uint8Array]
  | [kind: 'status', response: Uint8Array | null]
  | [kind: 'alert', number: number]
  | [kind: 'failed', reason: string];

export interface Offer {
  context: Context;
  serverName?: string;
  protocols: string[];
  session?: Uint8Array;
  wantsStatus?: boolean;
}

export interface Answer {
  /** That of the server, which holds the ticket keys and the suites. */
  context: Context;
  /** The one that was chosen for the client's name. */
  credentials: Context;
  /** Null if the server has protocols, and none that the client offers. */
  protocol: string | null | undefined;
  /** Undefined unless it asks for a certificate. */
  requiresCertificate?: boolean;
  status?: Uint8Array;
}

/** One end of TLS, on buffers. */
export interface Engine {
  connect(offer: Offer): void;
  /** Answers a 'hello'. */
  accept(answer: Answer): void;
  receive(bytes: Uint8Array): void;
  next(): Event | undefined;
  send(bytes: Uint8Array): void;
  end(): void;
  takeOutput(): Uint8Array | undefined;
  exportKeyingMaterial(length: number, label: string, context?: Uint8Array): Uint8Array | undefined;
  release(): void;
}

export type Options = Record<string, any>;

/** Its other members are as in Node's documentation. */
export interface Socket extends NetSocket, Record<string, any> {}
export interface Server extends NetServer, Record<string, any> {}
