/** Undefined unless the bytes are audio or video. The duration is in seconds, and infinite if the file does not say. */
export function readHeader(
  bytes: Uint8Array,
): [duration: number, size: [width: number, height: number] | undefined] | undefined;
/** Whether anything is on its way to the page, other than this many timers. */
export function isMoreToCome(ownTimers: number): boolean;
