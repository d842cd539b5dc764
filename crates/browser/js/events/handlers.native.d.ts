// Where the code of a handler attribute stands in its page.

/** The script `file` has the value of that attribute from `firstLine` on. Reports and traces show it in the markup. */
export function noteWrapper(file: string, firstLine: number, element: number, name: string): void;
