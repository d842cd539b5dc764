export function encode(text: string): string | undefined;
export function decode(text: string): string | undefined;
