// A callback here is built-in code, which calls the user's through `invoke`. A microtask checkpoint follows it.

export type Priority = 'user-blocking' | 'user-visible' | 'background';
/** A number names the queue of one port. */
export type TaskSource =
  | 'parser'
  | 'timer'
  | 'dom-manipulation'
  | 'networking'
  | 'body-reading'
  | 'file-reading'
  | 'posted-message'
  | 'media-element'
  | 'broadcast'
  | 'intersections'
  | 'websocket'
  | 'remote-event'
  | 'database-access'
  | 'performance-timeline'
  | 'idle-timeout'
  | Priority
  | `${Priority} continuation`
  | number;

/** Gives a task id. */
export function queueTask(source: TaskSource, callback: () => void): number;
export function cancelTask(taskId: number): void;
/** Moves a task to another queue, where it keeps its age. */
export function transferTask(taskId: number, source: TaskSource): void;

/** Gives a timer id. The timer has a nesting level, and its delay is clamped, as for `setTimeout`. */
export function setTimer(callback: () => void, delay: number, repeats: boolean): number;
/** Gives a timer id. The delay is never clamped. */
export function delayTask(source: TaskSource, callback: () => void, delay: number): number;
export function cancelTimer(timerId: number): void;
export function transferTimer(timerId: number, source: TaskSource): void;

export function requestIdle(callback: () => void): void;
/** When the idle callback that is starting should be done. */
export function idleDeadline(): number;
/** A number that no other task has. */
export function runningTask(): number;
