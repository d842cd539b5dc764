/** Lone surrogates become U+FFFD. */
export function encodeUtf8(text: string): Uint8Array<ArrayBuffer>;
/** Drops a leading byte order mark, and replaces what is malformed. */
export function decodeUtf8(bytes: Uint8Array): string;
/** By its byte order mark, or else the first label that names an encoding, or else as UTF-8. */
export function decodeWhole(bytes: Uint8Array, labels: string[]): string;
/** The lower-case name of the encoding that a label stands for. */
export function encodingFor(label: string): string | undefined;
export function openDecoder(encoding: string, keepBom: boolean): number;
/** Undefined if `fatal` and the bytes are malformed. That, or `last`, closes the decoder. */
export function decodeChunk(decoder: number, bytes: Uint8Array, fatal: boolean, last: boolean): string | undefined;
/** Undefined if a character is above U+00FF. */
export function latin1ToBase64(text: string): string | undefined;
/** Undefined if the text is not base64. */
export function base64ToLatin1(text: string): string | undefined;
