// What is kept outside the page. Each reply is a task that calls its client's callback.

/** Gives the id of a new client: this window or worker. */
export function connect(callback: (id: number, kind: string, values: number[]) => void): number;
/** Aborts the client's transactions, closes its connections and releases its locks. */
export function disconnect(client: number): void;

export type Service = 'databases' | 'locks' | 'quota' | 'caches' | 'clipboard' | 'permissions';
/** Gives the id of a reply that says nothing. Those of one service keep their order. */
export function roundTrip(client: number, service: Service): number;

/** Calls `cleanup`, which must run none of the program's code, at the end of the next microtask checkpoint. */
export function afterCheckpoint(cleanup: () => void): void;
