// XML documents, and the nodes that mostly they have. As in `tree.native`, a node is a number.

export function createXmlDocument(contentType: string): number;
/** The content type of the node's document, unless that is an HTML document. */
export function xmlType(node: number): string | undefined;
/** Fills an empty document, or says why the text is not well formed. */
export function parseXml(document: number, source: string): string | undefined;
export function createInstruction(document: number, target: string, text: string): number;
export function createDoctype(document: number, name: string, publicId: string, systemId: string): number;
