/** A URL's attributes, in the order of `ATTRIBUTES` in url.js. Undefined if it does not parse. */
export function parseUrl(input: string, base: string | undefined): string[] | undefined;
/** Only the whole address, which is several times faster. */
export function parseHref(input: string, base: string | undefined): string | undefined;
/** The attributes after one is set. A value that the standard refuses changes nothing. */
export function setUrlAttribute(href: string, attribute: string, value: string): string[];
/** Names and values by turns. */
export function parseQuery(query: string): string[];
export function encodeQueryPart(text: string): string;
