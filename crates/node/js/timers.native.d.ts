/** The id is valid until the timer is cancelled, or has finished its last run. */
export function setTimer(callback: () => void, duration: number, repeats: boolean, referenced: boolean): number;
/** As `setTimer`, for a runner's timeout. A search adds no delay for the sole purpose of letting it fire. */
export function setInertTimer(callback: () => void, duration: number, referenced: boolean): number;
export function refreshTimer(id: number): void;
export function setTimerReferenced(id: number, referenced: boolean): void;
export function cancelTimer(id: number): void;

export function setImmediate(callback: () => void): number;
export function setImmediateReferenced(id: number, referenced: boolean): void;
export function cancelImmediate(id: number): void;

/** The three globals are these, bound to a `model`: an instance whose field layout the native copies. */
export function setTimeoutLike(model: object, callback: Function, delay?: unknown, ...args: unknown[]): object;
export function clearTimeoutLike(model: object, timeout: unknown): void;
export function setImmediateLike(model: object, callback: Function, ...args: unknown[]): object;
/** As `setTimer`, for a `Timeout`. */
export function startTimeout(timeout: object, duration: number, repeats: boolean, referenced: boolean): number;
/** In milliseconds: when the loop began, or -1, and how long it has waited. */
export function loopTimes(): [start: number, idle: number];
/** Samples the loop's delay after each `resolution` milliseconds. */
export function startDelayMonitor(resolution: number): number;
export function stopDelayMonitor(id: number): void;
/** The samples since the last call. With `resets`, the next one only starts a delay. */
export function takeDelays(id: number, resets: boolean): [nanoseconds: number, times: number][];
