/** The top page is on its way to another document. A scenario's steps wait until `pageLoaded` is called. */
export function noteNavigation(): void;
/** The calling window gets the input and the frames from now on, and its clock starts at zero. */
export function becomeTop(): void;
/** Calls back in a task, once the browser has answered. Answers come in the order of the requests. */
export function requestTraversal(callback: () => void): void;
