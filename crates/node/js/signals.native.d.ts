export type Failure = [code: string, errno: number];

export function onSignal(callback: (signal: number) => void): void;
export function setWatched(signal: number, isWatched: boolean): Failure | undefined;
/** Has the next poll deliver a signal, with no help from the system. */
export function raise(signal: number): void;
export function kill(pid: number, signal: number): Failure | undefined;
