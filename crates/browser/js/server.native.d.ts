/**
 * What the network would answer, returned at once. `latency` is how long the answer usually takes.
 * The status is 0 for a network error.
 * Throws the error for an outside host that the scenario does not answer for.
 */
export function respond(
  url: string,
  isNavigation?: boolean,
): [status: number, headers: [string, string][], body: Uint8Array, latency: number];
/** The same for any method, with the body in the chunks that it comes in, `interval` milliseconds apart. */
export function respondTo(
  method: string,
  url: string,
  isNavigation?: boolean,
): [reply: [status: number, headers: [string, string][], chunks: Uint8Array[], latency: number], interval: number];
/** Whether a real host answers, or a recording of one. */
export function isOutside(method: string, url: string): boolean;
/** Blocks until such a host has answered, or the scenario's server. */
export function exchangeNow(
  method: string,
  url: string,
  headers: [string, string][],
  body: Uint8Array,
  isNavigation: boolean,
): [reply: ReturnType<typeof respondTo>[0], statusText: string];
/** Lets time pass within the running task. */
export function block(milliseconds: number): void;

export type Kind =
  | 'upload'
  | 'response'
  | 'body'
  | 'end'
  | 'script'
  | 'image'
  | 'sheet'
  | 'frame'
  | 'page'
  | 'blob'
  | 'window'
  | 'compositor';
export type Part = [kind: Kind, latency: number, callback: () => void];
/** As `receive`, for parts that cannot overtake one another. Each latency counts from now. */
export function receiveInOrder(parts: Part[]): void;
/** Runs `callback` in a networking task once a part of an answer has arrived, which usually takes `latency`. */
export function receive(part: Kind, latency: number, callback: () => void): void;
