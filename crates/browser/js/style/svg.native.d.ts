// Measures of SVG elements, in user units. Layout must be clean.

export function boundingBox(element: number): [x: number, y: number, width: number, height: number];
/** Each has six numbers. Undefined unless the element is in an image that is shown. */
export function matrices(element: number): [toViewport: number[], toScreen: number[]] | undefined;
/** Undefined if the attribute is absent, or is no length. */
export function lengthOf(element: number, attribute: string): number | undefined;
/** The length of a shape's outline, and the point at a distance along it. */
export function outline(element: number, distance: number): [length: number, point: [x: number, y: number]];
export function textLength(element: number): number;
/** The functions of a `transform` attribute, or none if it is invalid. */
export function parseTransforms(text: string): [name: string, numbers: number[]][];
