// Each runs its callback in a task, once another thread of the browser has answered.

export function awaitDecoder(callback: () => void): void;
/** For the picture of the page that a view transition begins with. */
export function awaitCapture(callback: () => void): void;
