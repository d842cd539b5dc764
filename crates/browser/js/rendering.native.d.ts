/** Has `updateRendering` of `rendering/update.js` run at the next frame. */
export function requestFrame(): void;
/** Asks for the first frame at or after each of these times, in place of the earlier ones. Only a frame may call it. */
export function setFrameAlarms(times: number[]): void;
/** When the frame that is running began. */
export function frameTimestamp(): number;
/** The time of the display's last tick. It stands still for the length of a task, and never goes back. */
export function animationTime(): number;
/** How many frames in a row have had no other task between them, and none to come. */
export function framesAlone(): number;
/** Has `preview` of `rendering/preview.js` called after this task, or one soon after. */
export function previewSoon(): void;
