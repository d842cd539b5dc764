/** The path of the main file; or a name and the code itself. */
export function entry(): [name: string, source: string | undefined];
export function args(): string[];
export function nodeFlags(): string[];
export function environment(): [name: string, value: string][];
/** One of `environment()`. */
export function variable(name: string): string | undefined;
/** Local time follows this value of `TZ` from now on. */
export function setZoneVariable(value: string | undefined): void;
/** The value of `UV_THREADPOOL_SIZE`, which counts only before the first work request. */
export function setPoolSize(value: string | undefined): void;
export function cwd(): string;
/** Gives what went wrong, if anything did. */
export function chdir(path: string): [code: string, errno: number, description: string] | undefined;
/** Gives the old mask. */
export function umask(mask?: number): number;
export function readStdin(): Uint8Array;
export function heapSize(): number;
export function heapLimit(): number;
export function exit(code: number): never;
/** For a real run: waits for more input, which is empty at its end. It does not keep the loop alive. */
export function awaitStdin(done: (error: null, bytes: Uint8Array) => void): void;
export function pid(): number;
export function parentPid(): number;
export function parallelism(): number;
/** The kinds of what keeps the loop alive, as Node names them. */
export function activeResources(): string[];
/** Ends the run, as one that everytick could not make. */
export function fail(problem: string): never;
