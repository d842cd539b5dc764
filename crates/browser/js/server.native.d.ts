/**
 * What the network would answer, told at once. `latency` is how long the answer usually takes.
 * The status is 0 for a network error.
 * Throws the error for an outside host that the scenario does not answer for.
 */
export function respond(url: string): [status: number, headers: [string, string][], body: Uint8Array, latency: number];
/** Runs `callback` in a networking task once a part of an answer has arrived, which usually takes `latency`. */
export function receive(part: 'response' | 'body' | 'script', latency: number, callback: () => void): void;
