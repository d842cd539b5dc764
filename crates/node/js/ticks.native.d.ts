export function nextTick<Args extends unknown[]>(callback: (...args: Args) => unknown, ...args: Args): void;
export function queueMicrotask(callback: () => void): void;
/** Whether a tick or a microtask is waiting. */
export function isAnyQueued(): boolean;
/** True if a kept callback is running. `async_hooks/engine-hook.js` lists the events. */
export function setAsyncHook(
  hook: (event: number, first: any, second: any) => unknown,
  watchesPromises: boolean,
): boolean;
