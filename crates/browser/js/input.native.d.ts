/** Writes to standard output, where a scenario may be waiting for the line. */
export function log(text: string): void;
/** Adds a notice to what is printed when the run is over. */
export function notice(text: string): void;
/** The load event is over, so input may begin. */
export function pageLoaded(): void;
