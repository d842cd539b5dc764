export type Mode = 'nothing' | 'everything' | 'alone' | 'with earlier';
export type Status = 'excluded' | 'running' | 'passed' | 'failed' | 'skipped' | 'todo';

/** Undefined in a run that is not for `everytick test`, and in a worker. */
export function testPlan():
  [mode: Mode, name: string | undefined, timeout: number | undefined, preloads: string[]] | undefined;
/** Gives the test's number. Its place is where the user's code is now. */
export function declareTest(name: string): number;
/** The first failure of a test stands. */
export function reportTest(number: number, status: Status, text?: string): void;
/** The milliseconds of pauses and latencies that this run has had beyond the default run's. */
export function addedDelay(): number;
/** A run may begin with a part that is not varied. */
export function varyTiming(varies: boolean): void;
export function endRun(): never;
