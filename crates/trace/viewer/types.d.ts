// What `src/viewer.rs` and `src/viewer/data.rs` write. -1 stands for nothing.

export interface TraceData {
  title: string;
  /** The agents that are child processes. */
  children: number[];
  isPage: boolean;
  ending: string;
  files: [name: string, text: string][];
  texts: string[];
  /** Lines count from 1, and columns from 0. */
  sites: [file: number, line: number, column: number][];
  /** Four numbers each: kind, value, agent, and microseconds since the event before. */
  events: number[];
  /** The columns are those of `JOB` in `run.js`. */
  jobs: number[];
  /** Sorted: the ends of jobs after which the loop had nothing to run, and slept. */
  waitsAfter: number[];
  stacks: [caller: number, name: number, site: number][];
  changes: [from: number, removed: number, inserted: string][];
  findings: [kind: string, text: string, fix: string, site: number, event: number][];
  /** Uncaught errors, and then what the run has to say at its end. */
  problems: [text: string, isError: boolean, site: number, event: number][];
  /** When a page had loaded, in microseconds. */
  loadedAt: number;
  /** The step of the scenario that each job of input is a part of. */
  input: [job: number, step: number][];
  /** The presses of clicks in which none of the program ran. */
  silentPresses: number[];
}

export interface Printed {
  before: number;
  lines: string[];
  after: number;
  differsAt: number | null;
}

export interface Outcome {
  verdict: 'passes' | 'fails' | 'none';
  isDefault: boolean;
  heading: string;
  printed: Printed;
  details: string[];
  command: string;
  trace: [TraceData, divergence: [usual: number, own: number]] | null;
}

export interface Races {
  verdict: string;
  usual: TraceData;
  outcomes: Outcome[];
}

export interface Suite {
  summary: string;
  causes: { verdict: Outcome['verdict']; heading: string; details: string[]; races: Races | null }[];
}

export type Content = { trace: TraceData } | { races: Races };

/** What a panel is told to show. */
export interface View {
  /** The index of the event that has just happened, or the number of events once the run is over. */
  at: number;
  agent: number;
  time: number;
  /** The innermost running job. */
  job: number;
  /** The job whose causes are shown. */
  chosen: number;
  showsBuiltins: boolean;
  /** The last event that may be shown. */
  limit: number;
  /** How many repeated steps Play has passed over since it was pressed. */
  skipped: number;
}

export interface Actions {
  goTo(event: number): void;
  choose(job: number): void;
}

/** What a page around the viewer can ask of it. */
export interface Hooks {
  /** Makes the drawn page clickable. */
  onPageClick?(selector: string, at: number): void;
  /** Stepping has come to the limit that `setLimit` gave. */
  onLimit?(): void;
}

export interface Panel {
  element: HTMLElement;
  show(view: View): void;
}
