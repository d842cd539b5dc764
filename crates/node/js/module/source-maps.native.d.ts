/** `filter` rewrites each stack from now on. With none, source maps are off. */
export function setSupport(filter: ((stack: string) => string) | undefined, inPackages: boolean): void;
/** Moves the frames of the files that were loaded while source maps were on. */
export function mapStack(stack: string): string;
/** The map of such a file, and the path that its sources are relative to. */
export function find(name: string): [json: string, path: string] | undefined;
/** The mappings in order. Throws if the map is malformed. */
export function decode(
  json: string,
): [
  line: number,
  column: number,
  original: [source: string, line: number, column: number, name?: string] | undefined,
][];
