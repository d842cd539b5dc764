export type Mode = 'nothing' | 'everything' | 'alone' | 'with earlier';
export type Status = 'excluded' | 'passed' | 'failed' | 'skipped' | 'todo';
export type Site = [file: number, line: number, column: number, blamed: number];
export interface Settings {
  /** The user's flags, which go before the runner's config. */
  timeout: number | null;
  preloads: string[];
  honoursOnly: boolean;
  forcesExit: boolean;
  command: {
    runner: 'node' | 'mocha' | 'jest' | 'vitest' | 'ava' | 'tape' | 'tap' | 'uvu';
    folder: string;
    arguments: string[];
    environment: [string, string][];
  };
  /** The installed runner. */
  package: { folder: string; version: string };
  /** Set for a page that has no Mocha. */
  whyNotInstalled: string | null;
  /** What the runner's `list` in the side process gave for these files. */
  project: any;
}

/** JSON of an array of objects, which together are the `Settings`. */
export function settings(): string;
/** Up to the first call, the runs of all files with the same `project` are one. */
export function files(): string[];
/** Up to the first call, all runs of these files are one. */
export function mode(): Mode;
/** Takes and gives JSON. */
export function ask(question: string): string;
/** Ends the run with no verdict. The text names the cause and the fix. */
export function abort(problem: string): never;
export function readText(path: string): string | undefined;
/** Lets a snapshot be taken before the next microtask. */
export function requestSnapshot(): void;
/** What has been found missing so far cannot be the cause of a test's failure. */
export function forgetProbes(): void;
/** An error outside all tests is this file's. */
export function noteLoading(file: number): void;
/** The file that is loading has declared a hook for the tests of all files. */
export function noteRootHook(): void;
/** Where the user's code is now. */
export function here(): Site | undefined;
/** Gives the test's number. */
export function declareTest(name: string, file: number, site: Site | undefined): number;
/** Looks among the tests that were declared since the last call. Up to the first call, all tests share one run. */
export function findChosen(): number | undefined;
/** Whether the test that is to run alone may start. From then on timing is varied. */
export function isLoadingOver(hasWaitedEnough: boolean): boolean;
/** Whether the chosen test has ended, and so has the search of what it left over. */
export function isChosenOver(): boolean;
/** True if it is the chosen test, from which on timing is varied. */
export function beginTest(number: number, runsBody: boolean): boolean;
export function noteConcurrent(number: number): void;
/** The first failure of a test stands. */
export function reportTest(number: number, status: Status, text?: string): void;
/** For an error that belongs to no test. */
export function failFile(text: string): void;
/** No test or hook is left, until another test begins. */
export function noteRunnerDone(): void;
/** Nothing that follows changes the verdict. True if the run has to go on, to show what the chosen test has left over. */
export function noteStop(): boolean;
/** Ends the run now, or after so many more tasks unless another test begins. */
export function endRun(code: number, moreTasks: number): void;
