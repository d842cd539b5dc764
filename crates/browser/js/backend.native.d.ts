// The Node program that a scenario names as its server.

import type { Pairs, Part } from '#web/outside.native';

/** For a WebSocket, the method is empty. */
export function isForBackend(method: string, url: string, isNavigation: boolean): boolean;
/** Calls `take` in a task for the head, and for each piece of the body. After a switch of protocols, all bytes are the body. */
export function exchange(
  method: string,
  url: string,
  headers: Pairs,
  body: Uint8Array,
  isNavigation: boolean,
  take: (parts: Part[]) => void,
): number;
export function write(exchange: number, bytes: Uint8Array): void;
/** Closes the connection. */
export function cancel(exchange: number): void;
