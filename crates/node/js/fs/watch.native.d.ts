import type { Failure } from '../net.native';

/** Without a name, the watched file itself has changed. */
export type FileEvent = [watch: number, isRename: boolean, name: string | undefined];

/** Poll finds `handle` ready when there are events. A file that it watches already may give the same number. */
export function watch(handle: number, path: string): number | Failure;
export function unwatch(watch: number): void;
export function readEvents(handle: number): FileEvent[];
