/** Gives the id of the replies: `granted`, `unavailable` and `stolen`. */
export function request(
  client: number,
  origin: string,
  name: string,
  isShared: boolean,
  ifAvailable: boolean,
  steals: boolean,
): number;
/** Releases a lock, or withdraws the request for it. */
export function release(origin: string, name: string, id: number): void;
export function query(origin: string): [name: string, isShared: boolean, client: number, isHeld: boolean][];
