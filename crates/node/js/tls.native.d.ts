// Real TLS, on buffers. The caller chooses the number of each connection. Certificates are in DER.

export interface Settings {
  versions: number[];
  suites: number[];
  /** A client's offer, or a server's choice. */
  protocols: Uint8Array[];
  identity?: [chain: Uint8Array[], pkcs8: Uint8Array];
  /** Undefined unless a server asks for a certificate. */
  requiresCertificate?: boolean;
}

export type Event =
  | [kind: 'hello', serverName: string | undefined, protocols: Uint8Array[]]
  | [kind: 'established', version: number, suite: number, protocol: Uint8Array | undefined, peerChain: Uint8Array[]]
  | [kind: 'data', bytes: Uint8Array]
  | [kind: 'end']
  | [kind: 'alert', number: number]
  | [kind: 'failed', reason: string];

/** Only those in which each of `parts` occurs. */
export function bundledRoots(parts?: Uint8Array[]): Uint8Array[];
/** Why the system does not trust a server's chain, whatever name it is for. */
export function checkChain(chain: Uint8Array[], host: string): [code: string, message: string] | undefined;

export function openClient(id: number, settings: Settings, serverName?: string): void;
export function openServer(id: number): void;
/** Answers a 'hello'. */
export function accept(id: number, settings: Settings): void;
export function receive(id: number, bytes: Uint8Array): Event[];
export function send(id: number, bytes: Uint8Array): void;
export function end(id: number): void;
export function takeOutput(id: number): Uint8Array;
export function exportKeyingMaterial(
  id: number,
  length: number,
  label: string,
  context?: Uint8Array,
): Uint8Array | undefined;
export function release(id: number): void;
