/** From now on every agent can fetch `url`. */
export function addBlobUrl(url: string, type: string, body: Uint8Array): void;
export function removeBlobUrl(url: string): void;
