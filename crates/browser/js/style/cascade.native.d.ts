// The cascade. Elements are numbers, as in `tree/tree.native`. Reads answer from the last recalculation: call
// `updateStyle` of `update.js` first.

/** Recalculates style if anything is dirty, which is a trace event, and says whether it did. */
export function restyle(forced: boolean): boolean;

/** The computed value of a longhand or a custom property, as CSS text. Empty for an element outside the page. */
export function computedValue(element: number, property: string): string;
/** The same, as it would be with nothing animated. */
export function baseValue(element: number, property: string): string;
/** What `getComputedStyle` shows, for a shorthand too. Where layout `decides`, that must be clean as well. */
export function resolvedValue(element: number, pseudoElement: string, property: string): string;
/** False for an element that is outside the page, or has `display: none` on itself or an ancestor. */
export function isRendered(element: number): boolean;
/** The longhands and computed values that a declaration would give this element. Empty if it is invalid. */
export function computeDeclaration(element: number, property: string, value: string): [string, string][];

export type StyleChange = [
  element: number,
  wasRendered: boolean,
  isRendered: boolean,
  /** Between base values. Empty unless it was and is rendered. */
  changes: [property: string, from: string, to: string][],
];
/**
 * What the last recalculation did to the elements that have or had an `animation-name`, a transition or animated
 * values, in tree order. Those that left the page come last.
 */
export function takeStyleChanges(): StyleChange[];
/** Replaces the element's values in the cascade's layer for animations. Makes style dirty if they differ. */
export function setAnimatedValues(element: number, values: [property: string, value: string][]): void;
/** The frames of the `@keyframes` rule that the element would find, by offset from 0 to 1. Values are as written. */
export function keyframes(
  element: number,
  name: string,
): [offset: number, declarations: [property: string, value: string][]][] | null;

/** A media query list in its normal form, and whether it matches now. Needs no recalculation. */
export function evaluateMedia(query: string): [media: string, matches: boolean];
/** `innerWidth` and `innerHeight`. */
export function viewport(): [width: number, height: number];
export function setViewport(width: number, height: number): void;
/** Whether a `@supports` condition holds. */
export function supports(condition: string): boolean;
/** For each list of words, whether the text holds any of them. */
export function mentions(text: string, lists: string[]): boolean[];
/** As `restyle`, for the document of `node`, where a browser would make no recalculation. */
export function restyleUntraced(node: number): boolean;
/** False if a script has registered the name before. Undefined if the syntax is malformed, or `initial` does not fit it. */
export function registerProperty(name: string, syntax: string, inherits: boolean, initial?: string): boolean | undefined;
/** Whether a custom property is registered with a type. Style must be clean. */
export function isTyped(name: string): boolean;
