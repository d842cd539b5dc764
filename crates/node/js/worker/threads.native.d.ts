/** Starts a thread, which calls `boot` of `thread.js` with `ports`. Gives its id. */
export function spawn(
  ports: number[],
  sharesEnv: boolean,
  memoryLimit: number | undefined,
  onExit: (code: number, isOutOfMemory: boolean) => void,
): number;
export function setReferenced(thread: number, isReferenced: boolean): void;
export function terminate(thread: number): void;
export function threadId(): number;
