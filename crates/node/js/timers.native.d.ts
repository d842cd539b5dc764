/** The id is valid until the timer is cancelled, or has finished its last run. */
export function setTimer(callback: () => void, duration: number, repeats: boolean, referenced: boolean): number;
export function refreshTimer(id: number): void;
export function setTimerReferenced(id: number, referenced: boolean): void;
export function cancelTimer(id: number): void;

export function setImmediate(callback: () => void): number;
export function setImmediateReferenced(id: number, referenced: boolean): void;
export function cancelImmediate(id: number): void;

export function queueTick(callback: () => void): void;
