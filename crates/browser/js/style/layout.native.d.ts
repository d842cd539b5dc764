// Boxes. Reads answer from the last layout: call `updateLayout` of `update.js` first. The document's own number stands
// for the viewport.

export type Rect = [x: number, y: number, width: number, height: number];

/** Lays the page out if anything is dirty, which is a trace event, and says whether it did. Style must be clean. */
export function reflow(forced: boolean): boolean;

/** Style and layout for a document, where a browser would do neither yet. */
export function layOutUntraced(document: number): boolean;

/** The border box in the viewport, after scrolling and transforms unless `asShown` is false. Null for an element with no box. */
export function boundingRect(element: number, asShown?: boolean): Rect | null;
/** The same for each fragment: an inline element has one on each of its lines. */
export function clientRects(element: number): Rect[];
/** A property of the element or of a box around it that layout ignores, so that the element's box is wrong. */
export function ignoredProperty(element: number): string | undefined;
/** The name of an element that layout leaves out, if the box of this one depends on it. */
export function unmeasured(element: number): string | undefined;
/** Untransformed, from the corner of the first. Null if the element is inline or has no box. */
export function edges(element: number): [borderBox: Rect, paddingBox: Rect, contentBox: Rect] | null;
/** How far the content reaches beyond the padding box. */
export function overflow(element: number): [x: number, y: number];
/** A point of the viewport, as seen from the corner of an element's content box. */
export function pointInContent(element: number, x: number, y: number): [x: number, y: number] | undefined;
/** Counts the layouts and scrolls of a document. A change from one transform to another does not count. */
export function moves(document: number): number;
/** Those that a pointer there would meet, the topmost first. */
export function elementsAt(document: number, x: number, y: number): number[];
/** Whether a property's resolved value needs layout. */
export function decides(property: string): boolean;
export function setNaturalSize(image: number, size: [width: number, height: number] | undefined): void;
/** Undefined unless the bytes begin as a bitmap image does. */
export function imageSize(bytes: Uint8Array): [width: number, height: number] | undefined;
/**
 * What clips the element, nearest first: each box in its chain of containing blocks whose overflow is not visible, with
 * its padding box in the viewport. The last is the viewport.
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
