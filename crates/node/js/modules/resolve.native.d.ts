/** What a name and its package say about a file. The syntax decides an `ambiguous` one. */
export type Format = 'commonjs' | 'module' | 'ambiguous' | 'json' | 'unknown';

/** The code and the message of the error to throw. */
export type Failure = [code: string, message: string];

/** `builtins` are the names that an `imports` map may give for built-in modules, which come back as `node:NAME`. */
export type Rules = [builtins: string[], conditions: string[], keepsLinks: boolean];

/** The path of the file that `require` means. `parentPath` is the requiring file. */
export function resolveRequire(
  request: string,
  parentPath: string | null | undefined,
  folders: string[],
  extensions: string[],
  rules: Rules,
): string | undefined | Failure;

/** The URL that `import` means, from the module whose URL is `importer`. */
export function resolveImport(specifier: string, importer: string, mustExist: boolean, rules: Rules): string | Failure;

export function formatOf(path: string): Format | Failure;

/** The `package.json` that governs a file. */
export function packageOf(path: string): string | undefined;

/** The `node_modules` folders that serve a folder, nearest first. */
export function packageFolders(folder: string): string[];

/** A file's text, without its byte order mark. */
export function readSource(path: string): string | Failure;

/** JavaScript with the same lines and columns. */
export function stripTypes(path: string, source: string): string | Failure;

export function readDataUrl(url: string): [type: string, body: Uint8Array] | undefined;

/** The path, from the working directory if it is relative. */
export function absolutePath(path: string): string;

export function fileUrlOf(absolutePath: string): string;

export function pathOfFileUrl(url: string): string | undefined;

/** What a CommonJS source seems to export, and the requests for the modules whose exports it passes on. */
export function findExportNames(source: string): [names: string[], forwarded: string[]];
