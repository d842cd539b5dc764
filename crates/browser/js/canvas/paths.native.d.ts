/** A call of `CanvasPath`, or `svg` with path data. `transform` is the matrix of six numbers that applied to it. */
export type Step = [method: string, numbers: number[], transform: number[], data: string];

export function isInFill(steps: Step[], x: number, y: number, isEvenOdd: boolean): boolean;
export function isInStroke(
  steps: Step[],
  x: number,
  y: number,
  pen: [width: number, cap: string, join: string, miterLimit: number],
  dashes: [offset: number, lengths: number[]],
): boolean;
