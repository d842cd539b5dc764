/** Lone surrogates become U+FFFD. */
export function encodeUtf8(text: string): Uint8Array<ArrayBuffer>;
export function encodeUtf16(text: string): Uint8Array<ArrayBuffer>;
/** Keeps the low byte of each code unit. */
export function encodeLatin1(text: string): Uint8Array<ArrayBuffer>;
/** Malformed bytes become U+FFFD. */
export function decodeUtf8(bytes: Uint8Array): string;
/** Keeps lone surrogates, and ignores an odd last byte. */
export function decodeUtf16(bytes: Uint8Array): string;
export function decodeLatin1(bytes: Uint8Array): string;
export function isUtf8(bytes: Uint8Array): boolean;
export function isAscii(bytes: Uint8Array): boolean;
export function compare(left: Uint8Array, right: Uint8Array): -1 | 0 | 1;
/** Where `needle` first (or last) occurs. */
export function find(haystack: Uint8Array, needle: Uint8Array, last: boolean): number | undefined;
