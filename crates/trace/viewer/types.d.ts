// What `src/viewer.rs` and `src/viewer/data.rs` write. -1 stands for nothing.

export interface TraceData {
  title: string;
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
  stacks: [caller: number, name: number, site: number][];
  changes: [from: number, removed: number, inserted: string][];
  findings: [kind: string, text: string, fix: string, site: number, event: number][];
}

export interface Outcome {
  failed: boolean;
  heading: string;
  details: string[];
  command: string;
  trace: [TraceData, divergence: [usual: number, own: number]] | null;
}

export interface Races {
  verdict: string;
  usual: TraceData;
  outcomes: Outcome[];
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
}

export interface Actions {
  goTo(event: number): void;
  choose(job: number): void;
}

export interface Panel {
  element: HTMLElement;
  show(view: View): void;
}
