// A `key` is the JSON of a formatter's options. A `zone` is a canonical name, or what `localZone` gave.

/** Stands for the present local zone even once `TZ` has changed. A fixed offset from `TZ` has no name. */
export function localZone(): [zone: string, name: string | undefined];
/** Undefined if there is no such zone. */
export function canonicalZone(name: string): string | undefined;
export function isCalendar(name: string): boolean;
/** `hour` is the pattern letter of the hour cycle. */
export function resolve(key: string): [calendar: string, hour: string, pattern: string];
/** Without a zone, in local time. */
export function format(key: string, zone: string | undefined, time: number): string;
export function formatToParts(key: string, zone: string, time: number): [type: string, value: string][];
export function formatRangeToParts(
  key: string,
  zone: string,
  start: number,
  end: number,
): [type: string, value: string, source: string][];

export function formatRelativeToParts(key: string, value: number, unit: string): [type: string, value: string][];
/** What stands between hours and minutes. */
export function timeSeparator(locale: string, numberingSystem: string): string;
