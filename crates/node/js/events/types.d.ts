export type EventName = string | symbol;
/** The wrapper that `once` registers holds the original in `listener`. */
export type Listener = ((...args: any[]) => unknown) & { listener?: Listener };
export type ListenerList = Listener[] & { warned?: boolean };
export type ListenerTable = Record<EventName, Listener | ListenerList | undefined>;

export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(name: string, listener: Listener, options?: object): void;
  removeEventListener(name: string, listener: Listener): void;
}

/** An emitter or an EventTarget, told apart by the methods that it has. */
export type Target = Partial<Omit<EventEmitter, symbol> & Signal & { pause(): void; resume(): void }>;

export interface IteratorOptions {
  signal?: Signal;
  close?: EventName[];
  highWaterMark?: number;
  highWatermark?: number;
  lowWaterMark?: number;
  lowWatermark?: number;
}

export class EventEmitter {
  constructor(options?: { captureRejections?: boolean });
  [key: symbol]: any;
  _events: ListenerTable | undefined;
  _eventsCount: number;
  _maxListeners: number | undefined;
  setMaxListeners(limit: number): this;
  getMaxListeners(): number;
  emit(name: EventName, ...args: unknown[]): boolean;
  addListener(name: EventName, listener: Listener): this;
  on(name: EventName, listener: Listener): this;
  once(name: EventName, listener: Listener): this;
  prependListener(name: EventName, listener: Listener): this;
  prependOnceListener(name: EventName, listener: Listener): this;
  removeListener(name: EventName, listener: Listener): this;
  off(name: EventName, listener: Listener): this;
  removeAllListeners(name?: EventName): this;
  listeners(name: EventName): Listener[];
  rawListeners(name: EventName): Listener[];
  listenerCount(name: EventName, listener?: Listener): number;
  eventNames(): EventName[];

  static EventEmitter: typeof EventEmitter;
  static errorMonitor: symbol;
  static captureRejectionSymbol: symbol;
  static captureRejections: boolean;
  static defaultMaxListeners: number;
  static once(target: Target, name: EventName, options?: { signal?: Signal }): Promise<unknown[]>;
  static on(target: Target, name: EventName, options?: IteratorOptions): AsyncIterableIterator<unknown[]>;
  static addAbortListener(signal: Signal, listener: Listener): Disposable;
}
