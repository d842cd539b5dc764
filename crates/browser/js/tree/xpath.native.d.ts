/** The namespace prefixes of an expression's name tests, in order. Undefined if the text is no expression. */
export function prefixesOf(expression: string): string[] | undefined;
/**
 * Undefined if another kind of value stood where a node-set must. An attribute is its element and its index.
 * @param namespaces One for each prefix.
 * @param wanted A type of `XPathResult`. The value is converted if that is a number, a string or a boolean.
 */
export function evaluate(
  expression: string,
  namespaces: string[],
  node: number,
  attribute: number | undefined,
  wanted: number,
): number | string | boolean | [node: number, attribute: number | undefined][] | undefined;
/** Changes when any node that the document owns does. */
export function versionOf(document: number): number;
