export type Message = import('#web/port-message.js').Message;

/** Two ports, each of which posts to the other. */
export function openChannel(): [number, number];
/** A port that posts to every other port of this name. */
export function joinBroadcast(name: string): number;
/**
 * Starts delivery to this agent, one task a message. Only the first call counts.
 * If `paced`, messages that wait behind another get their tasks only once that one has been handled.
 */
export function listen(port: number, paced: boolean, callback: (message: Message) => void): void;
export function post(port: number, message: Message): void;
/** Stops delivery, and gives the id by which the port's next owner knows it. Waiting messages go along. */
export function detach(port: number): number;
/** Drops the messages that wait for this port. Those that it has posted still arrive. */
export function close(port: number): void;
