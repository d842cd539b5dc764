export function readClipboard(): [type: string, text: string][];
export function writeClipboard(items: [type: string, text: string][]): void;
