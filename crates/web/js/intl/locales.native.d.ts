/** The run's locale, as a canonical tag. */
export function defaultLocale(): string;
/** Undefined if the tag is not well formed. */
export function canonicalize(tag: string): string | undefined;
/** The longest start of a canonical tag that a class, such as 'Collator', has in Node. */
export function bestAvailable(className: string, tag: string): string | undefined;
/** True of those that have ten digits. */
export function isNumberingSystem(name: string): boolean;
/** Throws for a locale without data. */
export function defaultNumberingSystem(locale: string): string;
