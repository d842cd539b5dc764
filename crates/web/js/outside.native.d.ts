// HTTP exchanges with hosts outside the program: real under `--real`, and otherwise from the file of `--har`.

export type Pairs = [name: string, value: string][];
export type Part =
  | [kind: 'head', status: number, statusText: string, headers: Pairs]
  | [kind: 'chunk', bytes: Uint8Array]
  | [kind: 'end']
  | [kind: 'failure', code: string, message: string];

export function isReal(): boolean;
/** Whether an exchange with the host of `url` is being recorded, or can be answered from a recording. */
export function usesArchiveFor(url: string): boolean;
/**
 * Calls `take` in a task for each part. With `decodes`, a compressed body comes decoded.
 * Throws the named error if a simulated run has no answer.
 */
export function exchange(
  method: string,
  url: string,
  headers: Pairs,
  body: Uint8Array,
  decodes: boolean,
  take: (part: Part) => void,
): number;
export function cancel(exchange: number): void;
