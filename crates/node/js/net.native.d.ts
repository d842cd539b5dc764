// Non-blocking TCP and Unix sockets. As in libuv, the loop watches each socket through a handle.

export type Failure = { code: string; errno: number; description: string };
export type Binding = [ipv6Only: boolean, reuseAddress: boolean, reusePort: boolean];
export type Address = [address: string, port: number];

/** A handle that has no socket yet. The poll phase calls `onReady` when the socket can be read or written. */
export function open(onReady: () => void): number;
/** Says what to watch for. Call it again after `onReady`, to be told if the socket is still ready. */
export function watch(handle: number, reading: boolean, writing: boolean, keepsAlive: boolean): void;
/** Within `onReady`, asks for another call in this poll phase, after ticks and microtasks. */
export function callAgain(handle: number): void;
/** Runs `callback` in the next pending phase. */
export function defer(callback: () => void, isRefusal?: boolean): void;
/** Runs `callback` first in the next check phase. Only one may wait at a time. */
export function setOwnImmediate(callback: () => void): void;
/** Closes the socket now, if it is open, and runs `callback` in the close phase. */
export function close(handle: number, reset: boolean, callback: () => void): void;

export function listen(handle: number, address: string, port: number, binding: Binding): Failure | undefined;
/** In a simulated run `name` only identifies the socket, and has no file. */
export function listenUnix(handle: number, name: string): Failure | undefined;
/** A report calls it `path`. */
export function connectUnix(handle: number, name: string, path: string): Failure | undefined;
/** Does nothing in a simulated run, or to a handle with no socket. `set_option` in `src/net/mod.rs` has the names. */
export function setOption(handle: number, name: string, value: unknown): Failure | undefined;
/** Gives the next connection to the handle `into`. False if there is none after all. */
export function accept(listener: number, into: number): boolean;
/** False if the address is outside the simulated network. A failure is that of binding to `from`. */
export function connect(handle: number, address: string, port: number, from?: Address): boolean | Failure;
export function connectResult(handle: number): Failure | undefined;
/** Empty at the end of the stream, and undefined if nothing is there after all. */
export function read(handle: number, limit: number): Uint8Array | Failure | undefined;
/** How many bytes were taken. */
export function write(handle: number, bytes: Uint8Array): number | Failure;
export function shutdown(handle: number): void;
export function readiness(handle: number): [readable: boolean, writable: boolean, broken: boolean];

export function localAddress(handle: number): Address | undefined;
export function remoteAddress(handle: number): Address | undefined;
export function ipFamily(text: string): 0 | 4 | 6;
export function parseAddress(text: string): [canonical: string, bytes: Uint8Array] | undefined;
/** Whether the program itself has a server there. */
export function isListeningOn(port: number): boolean;
/** A work request to the thread pool. In a simulated run every name resolves to this machine. */
export function lookUp(
  host: string,
  done: (error: null, found: [addresses: string[], errorCode?: string]) => void,
): void;
