// A `key` is the JSON of a formatter's options.

export function compare(key: string, left: string, right: string): number;
/** The options for which a locale has defaults. */
export function resolveCollator(key: string): [ignorePunctuation: boolean, collation: string, caseFirst: string];
/** Those of a locale, or of any. */
export function collations(tag?: string): string[];
export function changeCase(text: string, language: string, toUpper: boolean): string;
/** The text before each of `count` elements, and then that after the last. */
export function listLiterals(key: string, count: number, last: string): string[];
export function segment(key: string, text: string): [ends: number[], areWordLike: boolean[]];
/** `code` is well formed for the type, and that of a language is canonical. */
export function displayName(key: string, code: string): string | undefined;
