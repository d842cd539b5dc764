// Further globals in the same heap. Realms are numbers, and the first is 0. Each loads built-in files for itself, but a
// built-in class has the same private fields in all of them.

export function currentRealm(): number;
/** That of the innermost of the program's own functions on the stack, or else the current one. */
export function userRealm(): number;
/**
 * A realm with only the language's globals.
 * @param predecessor References to its global object lead to the new realm's from now on.
 */
export function createRealm(predecessor?: number): number;
export function globalOf(realm: number): typeof globalThis;
/** A realm's own copy of a built-in file, by an id such as `web/events.js`. */
export function requireIn(realm: number, id: string): any;

/** Puts a proxy in front of the global object, for variables too. */
export function interceptGlobal(realm: number, handler: ProxyHandler<object>): void;
/** Makes `eval` and `new Function` throw an EvalError. */
export function forbidEval(realm: number): void;
/** From now on, jobs that run the realm's functions wait for `runOwnJobs`. */
export function useOwnQueue(realm: number): void;
export function runOwnJobs(realm: number): void;
