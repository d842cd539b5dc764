export type Mode = 'nothing' | 'everything' | 'alone' | 'with earlier';
export type Status = 'excluded' | 'passed' | 'failed' | 'skipped' | 'todo';
export interface Settings {
  mode: Mode;
  isMocha: boolean;
  timeout: number | undefined;
  preloads: string[];
  honoursOnly: boolean;
  forcesExit: boolean;
}

/** The fields of `Settings`, in their order. */
export function settings(): [Mode, boolean, number | undefined, string[], boolean, boolean];
export function noteMochaCall(): void;
/** Gives the test's number. Its place is where the user's code is now. */
export function declareTest(name: string, isMocha: boolean): number;
/** Looks among the tests that were declared since the last call. Up to the first call, all tests share one run. */
export function findChosen(): number | undefined;
export function isChosenOver(): boolean;
/** True if it is the chosen test, from which on timing is varied. */
export function beginTest(number: number, runsBody: boolean): boolean;
/** The first failure of a test stands. */
export function reportTest(number: number, status: Status, text?: string): void;
/** For an error that belongs to no test. */
export function failFile(text: string): void;
/** No test or hook is left, until another test begins. */
export function noteRunnerDone(): void;
/** Nothing is varied until the chosen test begins. */
export function freezeTiming(): void;
/** Ends the run now, or after so many more tasks unless another test begins. */
export function endRun(code: number, moreTasks: number): void;
