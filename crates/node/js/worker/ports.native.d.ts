import type { Message } from '#web/port-message.js';

export function openChannel(): [number, number];
export function joinBroadcast(name: string): number;
/** Makes this thread the port's owner. `callback` gets each message, and nothing once the port has closed. */
export function adopt(port: number, callback: (message?: Message) => void): void;
export function setStarted(port: number, isStarted: boolean): void;
export function setReferenced(port: number, isReferenced: boolean): void;
export function isOpen(port: number): boolean;
/** False if the message holds the very port that it is for. `noun` is what reports call it. */
export function post(sender: number, message: Message, noun?: string): boolean;
export function take(port: number): Message | undefined;
/** Gives the id under which another thread can adopt it. */
export function detach(port: number): number;
export function close(port: number): void;
