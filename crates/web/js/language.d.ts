// What the engine has beyond TypeScript's declarations of the language.

interface ErrorConstructor {
  captureStackTrace(target: object, startBelow?: Function): void;
  prepareStackTrace?: (error: Error, sites: unknown[]) => unknown;
  stackTraceLimit: number;
}

interface RegExpConstructor {
  escape(text: string): string;
}

/** Loads a built-in file. A direct call gets that file's own type. */
declare function require(id: string): any;
