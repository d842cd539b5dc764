/** Calls back in a task, once the browser has answered. Answers come in the order of the requests. */
export function requestTraversal(callback: () => void): void;
