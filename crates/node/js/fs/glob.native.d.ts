/** For each alternative of the pattern's braces, what stands between its slashes. */
export function alternatives(pattern: string): [segment: string, isLiteral: boolean][][];
/** Which of the names fit a segment that is no literal. */
export function select(segment: string, names: string[]): boolean[];
/** Whether all of the path fits, whatever is on the disk. */
export function fits(pattern: string, path: string): boolean;
