// Each function is one work request to the thread pool. Without `done`, it runs at once on this thread, and returns
// its result or throws. A position of -1 means the descriptor's current position.

export type Done<T = void> = (error: Error | null, value: T) => void;
/** A path, or a descriptor. */
export type File = string | number;
/** Mode, links, owner, group, inode, size, and the times of access, modification, change and birth. */
export type Attributes = number[];
/** Names relative to the listed directory, and the `S_IFMT` bits of each. */
export type Listing = [names: string[], kinds: number[]];
/** A file that is still open, since it was too long for one work request. */
export type LongFile = [fd: number, size: number];

export function open(path: string, flags: number, mode: number, done?: Done<number>): number;
export function close(fd: number, done?: Done): void;
export function read(fd: number, length: number, position: number, done?: Done<Uint8Array>): Uint8Array;
export function write(fd: number, data: string | Uint8Array, position: number, done?: Done): void;
export function truncate(fd: number, size: number, done?: Done): void;
export function sync(fd: number, dataOnly: boolean, done?: Done): void;

export function readFile(
  path: string,
  flags: number,
  longest: number,
  asText: boolean,
  done?: Done<string | Uint8Array | LongFile>,
): string | Uint8Array | LongFile;
export function writeFile(path: string, flags: number, mode: number, data: string | Uint8Array, done?: Done): void;
export function copyFile(from: string, to: string, exclusive: boolean, done?: Done): void;

export function access(path: string, mode: number, done?: Done): void;
export function stat(file: File, follow: boolean, done?: Done<Attributes>): Attributes;
export function chmod(file: File, mode: number, done?: Done): void;
export function chown(file: File, follow: boolean, owner: number, group: number, done?: Done): void;
export function utimes(file: File, follow: boolean, accessedMs: number, modifiedMs: number, done?: Done): void;

export function mkdir(path: string, mode: number, done?: Done): void;
export function mkdtemp(prefix: string, done?: Done<string>): string;
export function rmdir(path: string, done?: Done): void;
export function unlink(path: string, done?: Done): void;
export function rename(from: string, to: string, done?: Done): void;
export function link(existing: string, path: string, done?: Done): void;
export function symlink(target: string, path: string, done?: Done): void;
/** Makes the file of a Unix socket, in a simulated run. */
export function mknod(path: string): void;
export function readlink(path: string, done?: Done<string>): string;
export function realpath(path: string, done?: Done<string>): string;
export function opendir(path: string, done?: Done): void;
export function readdir(path: string, recursive: boolean, done?: Done<Listing>): Listing;

/** A work request that touches no file. `noun` is what reports call it. */
export function queueEmptyWork(noun: 'lookup' | 'readdir' | 'closedir', done?: Done): void;

/** Always synchronous: the ids of the user and the group that the program runs as. */
export function identity(): [user: number, group: number];

/**
 * The entries of a folder are about to be removed side by side. True if nothing else is under way, so that the order of
 * that cannot show. Then `endRemoval` must follow.
 */
export function beginRemoval(): boolean;
export function endRemoval(hasSucceeded: boolean): void;

/** Whether this run's file system gives the entries of an open folder in another order than that of their names. */
export function isListedInReverse(): boolean;
