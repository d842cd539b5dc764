// Boxes. Reads answer from the last layout: call `updateLayout` of `update.js` first. The document's own number stands
// for the viewport.

export type Rect = [x: number, y: number, width: number, height: number];

/** Lays the page out if anything is dirty, which is a trace event, and says whether it did. Style must be clean. */
export function reflow(forced: boolean): boolean;

/** The border box in the viewport, after scrolling and transforms. Null for an element with no box. */
export function boundingRect(element: number): Rect | null;
/** The same for each fragment: an inline element has one on each of its lines. */
export function clientRects(element: number): Rect[];
/** The border box's size, and the content box within the padding box, untransformed. Null if inline or with no box. */
export function boxSizes(element: number): [borderWidth: number, borderHeight: number, content: Rect] | null;
/**
 * What clips the element, nearest first: each box in its chain of containing blocks whose overflow is not visible, with
 * its padding box (less scrollbars) in the viewport. The last is the viewport.
 */
export function clips(element: number): [clipper: number, rect: Rect][];
/** Whether `ancestor` is in the element's chain of containing blocks. */
export function isContainedBy(element: number, ancestor: number): boolean;
/** The last step of a frame. Only a trace shows it, with the recalculation and reflow that it needs. */
export function paint(): void;

/** `scrollLeft` and `scrollTop`. Zero for what does not scroll. */
export function scrollOffset(scroller: number): [x: number, y: number];
/** Clamps to the scrollable range, and says whether it moved. */
export function setScrollOffset(scroller: number, x: number, y: number): boolean;
/** The scrollers that moved since the last call, by a script or because their content shrank, in order. */
export function takeScrolled(): number[];
