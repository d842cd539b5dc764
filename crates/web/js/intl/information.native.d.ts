// Each `tag` is canonical.

/** Undefined if a value is not well formed. */
export function withOptions(
  tag: string,
  subtags: [language: string | undefined, script: string | undefined, region: string | undefined],
  keywords: [key: string, value: string][],
): string | undefined;
export function maximize(tag: string): string;
export function minimize(tag: string): string;

/** Those of a locale, its favourite first, or all. */
export function calendars(tag?: string): string[];
export function hourCycle(tag: string): string;
export function numberingSystem(tag: string): string;
export function numberingSystems(): string[];
/** Those of a region, or all. */
export function timeZones(region?: string): string[];
export function isRightToLeft(tag: string): boolean;
/** Monday is 1. */
export function week(tag: string): [firstDay: number, weekendStart: number, weekendEnd: number];
