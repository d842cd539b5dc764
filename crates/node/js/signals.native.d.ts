export type Failure = [code: string, errno: number];

export function onSignal(callback: (signal: number) => void): void;
export function setWatched(signal: number, isWatched: boolean): Failure | undefined;
export function kill(pid: number, signal: number): Failure | undefined;
