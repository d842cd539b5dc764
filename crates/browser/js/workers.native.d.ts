/** Gives an agent's id. That agent calls `start(brief)` of worker/scope.js when its script has arrived. */
export function spawn(config: string, latency: number): number;
export function terminate(agent: number): void;
/** The task that is running is this worker's last. */
export function closeSelf(): void;
