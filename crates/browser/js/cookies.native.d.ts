/** The cookies that a page and its workers have in common, as JSON. Empty at first. */
export function jar(): string;
export function setJar(cookies: string): void;
