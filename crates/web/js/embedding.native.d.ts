/** Calls one of the embedder's functions. Arguments and result are JSON. */
export function call(index: number, args: string): string;
/** The same for an asynchronous one. If it has failed, the text is the message. */
export function begin(index: number, args: string, settle: (isValue: boolean, text: string) => void): void;
export function evaluateOnce(code: string): unknown;
/** Gives the embedder what came of a script: JSON, or a description of what was thrown. */
export function answer(script: number, isValue: boolean, text: string): void;
