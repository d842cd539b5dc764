/** Each takes the JSON of a string or of a `URLPatternInit`, and gives JSON, or nothing if the input is invalid. */
export function compile(input: string, base: string | undefined): string | undefined;
export function componentsOf(input: string, base: string | undefined): string | undefined;
