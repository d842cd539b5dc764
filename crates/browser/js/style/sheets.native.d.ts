// Style sheets and declarations. A sheet or a rule is a number.

/** The text of a `style` attribute, or a rule. */
export type Source = string | number;

export function isProperty(name: string): boolean;
export function longhands(): string[];

export function declaredNames(source: Source): string[];
export function declaredValue(source: Source, name: string): string;
export function isImportant(source: Source, name: string): boolean;
export function declaredText(source: Source): string;
/** An empty value removes. For an attribute, gives the text that it should have, unless that is no change. */
export function declare(source: Source, name: string, value: string, isImportant: boolean): string | undefined;
export function replaceDeclarations(rule: number, text: string): void;

/** Of a `style` or a `link` in a page. */
export function sheetOf(element: number): number | undefined;
export function setSheetText(element: number, text: string | undefined): void;
export function createSheet(): number;
export function replaceSheet(sheet: number, text: string): void;
export function adoptSheets(root: number, sheets: number[]): void;
export function isDisabled(sheet: number): boolean;
export function setDisabled(sheet: number, isDisabled: boolean): void;

export function importUrl(rule: number): string;
/** Gives the sheet that the text makes. */
export function setImported(rule: number, text: string): number;
export function importedBy(rule: number): number | undefined;

/** `kind` is `sheet`, `style`, `keyframe`, `declarations` or the name of an at-rule. A sheet's prelude is its media. */
export function describeRule(
  rule: number,
): [kind: string, prelude: string, parent: number | undefined, isStatement: boolean];
export function childRules(rule: number): number[];
export function ruleCount(rule: number): number;
/** Of a rule such as `@font-face`, as they were written. */
export function descriptors(rule: number): [name: string, text: string][];
export function ruleText(rule: number): string;
/** These two say whether the text was valid. */
export function setPrelude(rule: number, text: string): boolean;
export function insertRule(parent: number, text: string, index: number): boolean;
export function removeRule(parent: number, index: number): void;
