// The parser of HTTP/1. It keeps no state: each step says in which phase the next one is.

/** `first` is a method or a status, and `text` a target or a reason. `flags` are those of `http/parser.js`. */
export type StartLine = [first: string | number, text: string, major: number, minor: number, flags: number];
export type Step =
  | [kind: 'malformed', at: number, code: string, reason: string]
  | [kind: 'head', end: number, phase: number, left: number, start: StartLine, fields: string[]]
  | [kind: 'trailers', end: number, phase: number, left: number, fields: string[]]
  | [kind: 'body' | 'nothing', end: number, phase: number, left: number];

/** Gives nothing if more bytes are needed. `leniency` is a place in `VALIDATIONS` of `http/parser.js`. */
export function advance(
  bytes: Uint8Array,
  offset: number,
  phase: number,
  left: number,
  rules: [readsRequests: boolean, headLimit: number, leniency: number],
): Step | undefined;
export function methods(): string[];
/** Runs ticks and microtasks now. */
export function drainTicks(): void;
