// The variables of the threads that share theirs.

export function entries(): [name: string, value: string][];
export function set(name: string, value: string | undefined): void;
