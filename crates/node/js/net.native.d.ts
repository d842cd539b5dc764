// Non-blocking TCP. A handle is the loop's watch on one socket.

export type Failure = { code: string; errno: number; description: string };
export type Address = [address: string, port: number];

/** A handle that has no socket yet. Poll calls `onReady` when something that it is watched for is possible. */
export function open(onReady: () => void): number;
/** Says what to watch for. Call it again after `onReady`, to hear of what is still possible then. */
export function watch(handle: number, reading: boolean, writing: boolean, keepsAlive: boolean): void;
/** From `onReady`: has it called once more in this poll, after ticks and microtasks. */
export function callAgain(handle: number): void;
/** Runs `callback` in the next pending phase. */
export function defer(callback: () => void): void;
/** Closes the socket now, if it is open, and runs `callback` in the close phase. */
export function close(handle: number, reset: boolean, callback: () => void): void;

export function listen(handle: number, address: string, port: number): Failure | undefined;
/** Gives the next connection to the handle `into`. False if there is none after all. */
export function accept(listener: number, into: number): boolean;
/** False if the address is outside the simulated network. */
export function connect(handle: number, address: string, port: number): boolean;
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
/** Whether the program itself has a server there. */
export function isListeningOn(port: number): boolean;
/** A trip to the thread pool. In a simulated run every name is this machine's. */
export function lookUp(
  host: string,
  done: (error: null, found: [addresses: string[], errorCode?: string]) => void,
): void;
