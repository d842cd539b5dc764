// What `src/rules.rs` and `src/page.rs` write into a script.

/** Applies to the `nth` call of one kind from one line, or to all of them. Times are in milliseconds. */
export interface Rule {
  call: string;
  at: string;
  nth?: number;
  /** Of a connection or a child process, as in `write 2 of the client`. */
  part?: string;
  pauseBefore?: number;
  pauseAfter?: number;
  pauseAfterCallback?: number;
  startLate?: number;
  /** The process pauses before it sets this timeout, until that will be due after the other one. */
  dueAfter?: { at: string; nth?: number; longestPause: number };
  /** `writeFile` opens its file at once, and writes this much later. */
  writeLate?: number;
  finishLate?: number;
  /** It starts once the rule above it has finished. */
  inTurn?: boolean;
  /** The bytes of a write that arrive first, or 0 for half of them. */
  cut?: number;
  /** What the calls from the `nth` on give. */
  values?: number[];
  /** The first date is at the millisecond of its second that its value has. */
  keepsPhase?: boolean;
}

export interface Hooks {
  rules: Rule[];
  /** The line of the program that is calling, as `file:line`. */
  caller(): string | undefined;
  /** The same, or else the line that led to the running callback. */
  site(): string | undefined;
  /** The line that has asked for the running tick. */
  tick(): string | undefined;
  count(call: string, at: string | undefined): number;
  /** Counts a call, and gives its rules. */
  rulesOf(call: string, at: string | undefined): Rule[];
  /** Makes the pauses that go with a call, and gives its rules as one. */
  begin(rules: Rule[]): Partial<Rule>;
  pause(ms: number): void;
  pauseAfterTask(ms: number | undefined): void;
  later(ms: number | undefined, callback: () => void): void;
  wrap(owner: any, name: string | symbol, around: (call: Function, given: any[], self: any) => any): void;
}

export type Step = { at: number } & ({ answer: string; nth: number } | { input: string[] } | { frame: true });

export interface Page {
  url: string;
  root: string;
  viewport: [number, number];
  /** By method and URL, in the order of the requests. The last one repeats. */
  responses: Record<string, { status: number; headers: [string, string][]; body: string }[]>;
  /** Real time between two steps, on top of the difference of their `at`. */
  gap: number;
  /** How long the page may take after the last step. */
  rest: number;
  mocha: { file: string; grep: string } | null;
  /** The answers to dialogs. The last one repeats. */
  dialogs: (boolean | string)[];
  server: { file: string; cwd: string; args: string[]; env: Record<string, string>; port: number | null } | null;
  usual: Step[];
  failing: Step[];
}
