// A function, table, memory or global is named by its address. A reference is undefined for null, and otherwise the
// address of a function or the number of a value in `objects.js`. Numbers are coerced as the standard says.

export type Kind = 'function' | 'table' | 'memory' | 'global';
export type Signature = [parameters: string[], results: string[]];
export type GlobalType = [type: string, isMutable: boolean];
/** The type is a `Signature` for a function, and a `GlobalType` for a global. */
export type Import = [module: string, name: string, kind: Kind, type: any];

/** The module's number, or why there is none. */
export function compile(bytes: Uint8Array): number | [isValidInV8: boolean, message: string];
/** Calls `done` in a task of its own, when V8 would have compiled that many bytes. */
export function afterCompilation(size: number, done: () => void): void;
export function describeModule(module: number): [imports: Import[], exports: [name: string, kind: Kind][]];
export function customSections(module: number, name: string): Uint8Array[];
/** Does not call the start function. It fails for an import that does not match, or with a trap. */
export function instantiate(
  module: number,
  imports: number[],
): [exports: number[], start: number | undefined] | [mismatch: number | undefined, message: string];

/** Several results must be an array. */
export function newFunction(signature: Signature, index: number, callee: Function): number;
export function describeFunction(address: number): [index: number, ...Signature];
export function call(address: number, ...args: unknown[]): any;

export function newMemory(initial: number, maximum: number | undefined): number;
export function bufferOf(address: number): ArrayBuffer;
/** The size before, or undefined if it cannot grow. */
export function growMemory(address: number, pages: number): number | undefined;

export function newTable(element: string, initial: number, maximum: number | undefined): number;
export function describeTable(address: number): [element: string, length: number];
/** The length before, or undefined if it cannot grow. */
export function growTable(address: number, count: number, reference: unknown): number | undefined;
export function getElement(address: number, index: number): number | undefined;
export function fillElements(address: number, index: number, count: number, reference: unknown): void;

export function newGlobal(type: string, isMutable: boolean, value: unknown): number;
export function describeGlobal(address: number): GlobalType;
export function getGlobal(address: number): unknown;
export function setGlobal(address: number, value: unknown): void;
