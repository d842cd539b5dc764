// A callback here is built-in code, which calls the user's through `invoke`. A microtask checkpoint follows it.

export type Priority = 'user-blocking' | 'user-visible' | 'background';
/** A number names the queue of one port. */
export type Source =
  | 'parser'
  | 'timer'
  | 'dom-manipulation'
  | 'networking'
  | 'body-reading'
  | 'file-reading'
  | 'posted-message'
  | 'broadcast'
  | 'intersections'
  | 'idle-timeout'
  | Priority
  | `${Priority} continuation`
  | number;

/** Gives a task id. */
export function queueTask(source: Source, callback: () => void): number;
export function cancelTask(taskId: number): void;
/** The task keeps its age. */
export function transferTask(taskId: number, source: Source): void;

/** Gives a timer id. It nests and is clamped. */
export function setTimer(callback: () => void, delay: number, repeats: boolean): number;
/** Gives a timer id. It neither nests nor is clamped. */
export function delayTask(source: Source, callback: () => void, delay: number): number;
export function cancelTimer(timerId: number): void;
export function transferTimer(timerId: number, source: Source): void;

export function requestIdle(callback: () => void): void;
/** When the idle callback that is starting should be done. */
export function idleDeadline(): number;
