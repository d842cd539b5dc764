/** A script could not be loaded, and the page has taken no notice. No test or search passes with such a run. */
export function noteMissingScript(problem: string): void;
/** A test page cannot pass while one of its modules is waiting at a top-level `await`. */
export function setEvaluating(module: string, isEvaluating: boolean): void;
