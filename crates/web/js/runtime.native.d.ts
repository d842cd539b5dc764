/** A file, a line and a column in the user's code. */
export type Place = [name: string, line: number, column: number];

/**
 * The gate to user callbacks. Reports what the callback throws, and then gives undefined. In a browser, the microtask
 * checkpoint follows if no other user code is on the stack.
 */
export function invoke(callback: Function, thisArg: unknown, args: readonly unknown[]): any;
/** A browser's microtask checkpoint. Does nothing while user code is on the stack. */
export function checkpoint(): void;
export function queueMicrotask(callback: () => void): void;
export function reportException(error: unknown): void;
/** Prints an uncaught error under its line of source, and counts it against the run. */
export function printUncaught(description: string, place: Place | undefined): void;
/** Where an Error was made; for any other value, where something was last thrown. */
export function placeOf(error: unknown): Place | undefined;
export function sourceLine(name: string, line: number): string | undefined;
/** What has happened to rejected promises since the last call, in order. */
export function takeRejections(): [
  promise: Promise<unknown>,
  reason: unknown,
  context: unknown,
  handled: boolean,
  where: [place: Place | undefined, realm: number],
][];
/** For the findings of a trace. */
export function noteOverflowedTimer(asked: string, given: number): void;
export function noteUnhandledRejection(place: Place | undefined): void;
/** Throws "WHAT is not supported by everytick: ADVICE". */
export function unsupported(what: string, advice: string): never;

export function write(fd: number, data: string | Uint8Array): void;

/** Milliseconds since the start. The program reads the clock, which moves it on a little. */
export function now(): number;
/** The same, at no cost. */
export function peekNow(): number;
/** The date of the start, in milliseconds since 1970. */
export function timeOrigin(): number;
export function fillRandom(bytes: Uint8Array): void;

/** The value that follows promises and callbacks from where they were set up. */
export function getContextData(): any;
export function setContextData(data: unknown): void;

// Each text is compiled once for all runs. `line` and `column` say where it starts in its file. Code of `vm` has a
// `referrer`, which the handler of `import()` is given.
export function compileFunction(
  name: string,
  source: string,
  parameters: string[],
  line?: number,
  column?: number,
  referrer?: number,
): Function;
export function compileModule(
  name: string,
  source: string,
  line?: number,
  column?: number,
  referrer?: number,
): import('./modules.native').Module;
/** Runs a classic script through the gate. */
export function runScript(name: string, source: string, line?: number, column?: number): void;
/** Runs a classic script, and lets its exception out. */
export function evaluateScript(
  name: string,
  source: string,
  line?: number,
  column?: number,
  referrer?: number,
): unknown;
/** Throws if a classic script does not parse. */
export function checkScript(name: string, source: string, line?: number, column?: number, referrer?: number): void;

/** Also clears WeakRefs, and queues finalizers. */
export function collectGarbage(): void;

/** False if `callback` was stopped, past any `catch` or `finally`, for taking more than `limit` milliseconds. */
export function callWithin(limit: number, callback: () => void): boolean;
/** The milliseconds of pauses and latencies that this run has had beyond the default run's. */
export function addedDelay(): number;
/** A timeout was not enforced because of that delay, so a real run in this order would not pass. */
export function noteOverrun(): void;
/** From now on the program could tell whether garbage has been collected, so a search may try that. */
export function offerCollection(): void;
