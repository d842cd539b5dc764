// CSS values that a script gives for no element. Each is undefined if the text is invalid.

export function parseTransform(text: string): [elements: number[], is2D: boolean, isAbsolute: boolean] | undefined;
/** As a canvas shows it. */
export function parseColor(text: string): string | undefined;
/** As a canvas shows it. `size` is what a relative size refers to. */
export function parseFont(text: string, size: number): string | undefined;
export function measureText(
  font: string,
  text: string,
): [width: number, ascent: number, descent: number, size: number, xHeight: number];
/** Whether the text is a value of the property, other than a CSS-wide keyword or one with `var()`. */
export function isValue(property: string, text: string): boolean;
