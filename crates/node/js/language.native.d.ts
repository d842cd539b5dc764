/** Gives `Math` the last digits that it has in Node. */
export function useFdlibm(): void;
export function sortShortArraysByRuns(): void;
