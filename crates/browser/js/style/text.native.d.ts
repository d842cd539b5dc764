// Where text lies. As in `layout.native`, layout must be clean. The number of a line holds until the next layout.

import type { Rect } from './layout.native';

/** In a text, or else 0 for before an element, 1 for after it, and undefined for inside it. */
export type CaretHit = [node: number, offset: number | undefined, line: number | undefined];

/** The parts of a text that are not collapsed away, split where lines end. A `br` or an atom reaches from 0 to 1. */
export function shownOffsets(node: number): [start: number, end: number, line: number][];
/** The rectangles in the viewport of part of a text, or of a `br`. */
export function textRects(node: number, start: number, end: number): Rect[];
/** The caret for a point of the viewport at which `element` has been hit. */
export function caretAt(element: number, x: number, y: number): CaretHit | undefined;
export function caretOnLine(document: number, line: number, x: number): CaretHit | undefined;
/** The lines that a text field would show of `text`, from the corner of its content box, with each place for a caret. */
export function fieldLines(
  field: number,
  text: string,
  isMultiline: boolean,
): [top: number, bottom: number, stops: [offset: number, x: number][]][];
