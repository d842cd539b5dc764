// The steps in an ES module's life. The engine neither finds nor caches modules: that is the loader's job.

declare const brand: unique symbol;

/** An opaque module, made by `compileModule` or `createSynthetic`. */
export interface Module {
  readonly [brand]: true;
}

export type ImportAttributes = Record<string, string>;

export interface ModuleRequest {
  specifier: string;
  attributes: ImportAttributes;
  /** The names imported or re-exported through this request, or null if a `*` takes them all. */
  names: string[] | null;
}

export type ModuleStatus =
  'unlinked' | 'linking' | 'linked' | 'evaluating' | 'evaluating-async' | 'evaluated' | 'errored';

/** The module's distinct static imports, in source order. */
export function requests(module: Module): ModuleRequest[];

/** Gives a module one dependency for each of its requests, in the same order. They cannot be changed afterwards. */
export function link(module: Module, dependencies: Module[]): void;

/** Binds the imports of a graph whose modules are all linked. Throws a SyntaxError for a missing export. */
export function instantiate(module: Module): void;

/** Runs an instantiated graph. Without top-level `await` the promise is already settled. Throws while 'evaluating'. */
export function evaluate(module: Module): Promise<void>;

export function status(module: Module): ModuleStatus;

/** What an 'errored' module threw. */
export function error(module: Module): unknown;

/** Speaks of this module alone, not of its dependencies. */
export function hasTopLevelAwait(module: Module): boolean;

/** The module must be instantiated. */
export function namespace(module: Module): Record<string, unknown>;

/** The module's `import.meta`, for the loader to fill in. */
export function importMeta(module: Module): Record<string, unknown>;

/** Has `initialize` called when the module first reads `import.meta`. */
export function setMetaInitializer(module: Module, initialize: (meta: Record<string, unknown>) => void): void;

/** A module with no imports. When its turn comes, `evaluate` may give a value for each name, in the same order. */
export function createSynthetic(name: string, exportNames: string[], evaluate: () => unknown[] | void): Module;

/** Changes an export of a synthetic module that is instantiated. Its importers see the new value. */
export function setExport(module: Module, name: string, value: unknown): void;

/**
 * `import()` calls the handler at once and returns its promise, so the loader decides how many ticks an import takes.
 * `referrerName` is the name of the innermost script or module on the stack, and `referrer` the number that it was
 * compiled with, or 0.
 */
export function setDynamicImport(
  handler: (
    specifier: string,
    referrerName: string | undefined,
    attributes: ImportAttributes,
    referrer: number,
  ) => Promise<unknown>,
): void;
