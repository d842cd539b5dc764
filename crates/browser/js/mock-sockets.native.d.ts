// WebSockets whose other end is written in the scenario.

export type Script = [
  nth: number,
  latency: number,
  messages: string[],
  interval: number,
  close: number | undefined,
  fails: boolean,
];
/** Nothing unless a key of `sockets` matches. `nth` counts the connections under that key. */
export function connect(url: string): Script | undefined;
export function repliesTo(url: string, nth: number, message: string): string[];
/** Runs `callback` once something has arrived, after all that came before it in `stream`. Gives its stream. */
export function receive(
  event: 'open' | 'message' | 'close',
  latency: number,
  stream: number | undefined,
  callback: () => void,
): number;
