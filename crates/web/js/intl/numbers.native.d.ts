// A `key` is the JSON of a formatter's resolved options. A value in a string is a decimal literal, and is read exactly.

export function format(key: string, value: number | string): string;
export function formatToParts(key: string, value: number | string): [type: string, value: string][];
export function formatRangeToParts(
  key: string,
  start: number | string,
  end: number | string,
): [type: string, value: string, source: string][];
export function currencyDigits(code: string): number;
export function currencies(): string[];
/** The simple ones. */
export function units(): string[];

export function select(key: string, value: number): string;
export function selectRange(key: string, start: number, end: number): string;
export function pluralCategories(key: string): string[];
