/** Both are JSON: see `Request` in `temporal/src/operations.rs`. */
export function perform(request: string): string;
