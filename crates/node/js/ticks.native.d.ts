export function nextTick<Args extends unknown[]>(callback: (...args: Args) => unknown, ...args: Args): void;
export function queueMicrotask(callback: () => void): void;
/** Whether a tick or a microtask is waiting. */
export function isAnyQueued(): boolean;
