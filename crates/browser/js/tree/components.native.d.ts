// Shadow trees and custom elements. As in `tree.native`, a node is a number and 0 is no node.

export interface ShadowOptions {
  closed: boolean;
  delegatesFocus: boolean;
  manualSlots: boolean;
  clonable: boolean;
  serializable: boolean;
}

/** Gives a new root, or one of the same mode that markup declared and nothing has claimed yet, or else 0. */
export function attachShadow(host: number, options: ShadowOptions): number;
export function shadowOptions(root: number): ShadowOptions;
export function serializableShadowRoots(): number[];
export function hasShadowRoots(): boolean;
export function shadowRoot(host: number): number;
/** 0 unless it is a shadow root. */
export function shadowHost(root: number): number;
export function rootOf(node: number): number;
/** The node, then its ancestors, going on from each shadow root to its host. */
export function shadowInclusiveAncestors(node: number): number[];
/** The node, then its ancestors as they are rendered: with slots, and without shadow roots. */
export function flatInclusiveAncestors(node: number): number[];
export function flatSubtree(node: number): number[];
/** Writes the given shadow roots too, as templates. */
export function innerHtmlWith(node: number, roots: number[]): string;
/** Like `parseFragment`, but templates may declare shadow roots. */
export function parseWithShadows(context: number, markup: string): number;

/** The slots at or below a node. */
export function slots(node: number): number[];
export function assignedSlot(node: number): number;
export function assignedNodes(slot: number): number[];
export function assign(slot: number, nodes: number[]): void;

/** From now on the parser pauses after the start tag of an element that asks for this name. */
export function defineName(name: string): void;
/** The name of the definition that the element asks for, by its own name or with `is`. */
export function customName(element: number): string | undefined;
/** The elements at or below a node, shadow trees included, that ask for this name, or else for any defined one. */
export function withDefinitions(node: number, name?: string): number[];
export function setIs(element: number, name: string): void;
export function setStates(element: number, states: string[]): void;
export function markUpgraded(element: number, isFormAssociated: boolean): void;
