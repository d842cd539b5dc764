/** `types` is undefined if none is active. If it `coversPage`, each hit test finds the root element. */
export function setViewTransition(document: number, types: string[] | undefined, coversPage: boolean): void;
/** The rendered elements that have a `view-transition-name`. Style must be clean. */
export function namedElements(document: number): [element: number, name: string, classes: string][];
/** For each pseudo-element of a group: its `animation-` name, duration, delay, iteration count, fill mode and play state. */
export function groupAnimations(
  root: number,
  name: string,
  classes: string,
  hasOld: boolean,
  hasNew: boolean,
): [pseudoElement: string, values: string[]][];
