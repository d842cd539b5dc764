// UDP, on the handles of `net.native`.

import type { Address, Binding, Failure } from './net.native';

export function bind(handle: number, address: string, port: number, binding: Binding): Failure | undefined;
export function setPeer(handle: number, peer?: Address): Failure | undefined;
/** False if the address is outside the simulated network. */
export function send(handle: number, bytes: Uint8Array, to?: Address): boolean | Failure;
export function receive(handle: number): [bytes: Uint8Array, from: Address] | Failure | undefined;
