/** The text that the scenario's user accepts the next dialog with. Undefined if they dismiss it. */
export function nextAnswer(defaultText: string): string | undefined;
/** Prints what a dialog says. */
export function show(text: string): void;
