// The parser of the page's own document.

/** A script whose end tag was just read, and where its text begins in the file: 0, 0 if a script wrote it. */
export type ParsedScript = [element: number, line: number, column: number];

export function begin(html: string, url?: string): void;
/** Parses to the end of the next script. Null once the document is complete. */
export function advance(): ParsedScript | null;
export function enterScript(): void;
export function leaveScript(): void;
export function write(text: string): void;
/** Parses to the end of the next script. Null once the insertion point is reached. */
export function advanceWritten(): ParsedScript | null;
/** The `src` of each script in the part of the file that has not been parsed yet. */
export function upcomingScripts(): string[];
export function recordChanges(on: boolean): void;
export function takeChanges(): [added: boolean, parent: number, child: number, previous: number, next: number][];
