import type { Failure } from './net.native';

/** `target` is a descriptor of this process, or the id of a handle. A pipe gives that handle its other end. */
export type Stdio = { kind: 'ignore' | 'descriptor' | 'pipe' | 'handle'; target?: number };

/** What a simulated process runs. */
export interface Program {
  /** Such as `sh` or `cat`. Without it, the program is Node. */
  utility?: string;
  /** The absolute path of a script, or what to call `source`. */
  name: string;
  source?: string;
  args: string[];
  execArgv: string[];
}

export interface Launch {
  file: string;
  /** From `argv[0]` on. */
  args: string[];
  environment: [name: string, value: string][];
  cwd: string;
  stdio: Stdio[];
  detached: boolean;
  uid?: number;
  gid?: number;
  program?: Program;
}

export type Status = [code: number | undefined, signal: number | undefined];

/** Gives the child's id. Poll finds `handle` ready once the child has ended. */
export function spawn(handle: number, launch: Launch): number | Failure;
/** How a child has ended, if it has. It is given once. */
export function takeStatus(pid: number): Status | undefined;
/** Runs nothing on this thread until something arrives for it. True if the time was up first. */
export function block(timeout?: number): boolean;
/** Gives `handle` a socket that this process was started with. False if `fd` is none. */
export function openDescriptor(handle: number, fd: number): boolean;
export function hasSocket(fd: number): boolean;
/** Undefined except in the main thread of a simulated child. */
export function invocation(): [argv0: string, utility: string | undefined] | undefined;
