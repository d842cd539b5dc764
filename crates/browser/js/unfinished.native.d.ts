/** A script could not be loaded, and the page has taken no notice. No test or search passes with such a run. */
export function noteMissingScript(problem: string): void;
/** A test page has not passed while one of its modules is held up by a top-level `await`. */
export function setEvaluating(module: string, isEvaluating: boolean): void;
