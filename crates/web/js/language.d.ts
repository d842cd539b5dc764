// What the engine has beyond TypeScript's declarations of the language.

interface ErrorConstructor {
  captureStackTrace(target: object, startBelow?: Function): void;
  prepareStackTrace?: (error: Error, sites: unknown[]) => unknown;
  stackTraceLimit: number;
}

interface RegExpConstructor {
  escape(text: string): string;
}
