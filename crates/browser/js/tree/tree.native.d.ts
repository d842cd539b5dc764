// The page's tree. A node is a number, and 0 is no node. A missing namespace or prefix is the empty string.

/** An HTML element's local name; for other nodes `#text`, `#svg` and the like. */
export function kindOf(node: number): string;
export function nodeType(node: number): number;
export function nodeName(node: number): string;
export function elementName(element: number): [namespace: string, prefix: string, localName: string];
export function doctypeIds(doctype: number): [publicId: string, systemId: string];
export function isInQuirksMode(node: number): boolean;

export function parent(node: number): number;
export function firstChild(node: number): number;
export function lastChild(node: number): number;
export function previousSibling(node: number): number;
export function nextSibling(node: number): number;
export function previousElement(node: number): number;
export function nextElement(node: number): number;
export function children(node: number): number[];
export function childCount(node: number): number;
export function childAt(node: number, index: number): number;
/** How many siblings come before it. */
export function indexOf(node: number): number;
export function childElements(node: number): number[];
/** The node, then its ancestors. */
export function inclusiveAncestors(node: number): number[];
/** The node, then its descendants, in tree order. */
export function subtree(node: number): number[];
export function documentOf(node: number): number;
export function isConnected(node: number): boolean;
export function isInPage(node: number): boolean;
export function contains(node: number, other: number): boolean;
/** Numbers say nothing of that, since those of freed nodes are used again. */
export function isOlder(node: number, other: number): boolean;
export function isEqual(node: number, other: number): boolean;
/** 0 unless it is a template. */
export function templateContents(node: number): number;

export function createElement(document: number, namespace: string, prefix: string, localName: string): number;
export function createText(document: number, text: string): number;
export function createComment(document: number, text: string): number;
export function createFragment(document: number): number;
export function clone(node: number, document: number, deep: boolean): number;

export type Placement = 'before' | 'instead' | 'alone';
export type PlacementProblem =
  'leaf' | 'cycle' | 'stranger' | 'kind' | 'second-root' | 'second-doctype' | 'late-doctype';
export function placementProblem(
  parent: number,
  node: number,
  placement: Placement,
  child: number,
): PlacementProblem | null;
/** The node must not be a fragment, and `placementProblem` must have found nothing. */
export function insert(parent: number, node: number, next: number): void;
export function remove(node: number): void;
export function adopt(node: number, document: number): void;

/** The data of a text or comment node, or else all the text below the node. */
export function text(node: number): string;
export function setText(node: number, text: string): void;
/** Replaces an element's only text. False if it holds more, has steps to run, or if the markup is more than text. */
export function replaceText(parent: number, text: string, isMarkup: boolean): boolean;
export function innerHtml(node: number): string;
export function outerHtml(node: number): string;
export function parseFragment(context: number, markup: string): number;
export function parseDocument(markup: string): number;

export function getAttribute(element: number, qualifiedName: string): string | null;
export function attributeNames(element: number): string[];
/** Whether the name of any attribute begins with `on`. */
export function mayHaveHandlers(element: number): boolean;
/** An index for `attributeAt`, or -1. */
export function findAttribute(element: number, qualifiedName: string): number;
export function findAttributeIn(element: number, namespace: string, localName: string): number;
export function attributeAt(
  element: number,
  index: number,
): [namespace: string, prefix: string, localName: string, value: string];
export function setAttribute(
  element: number,
  namespace: string,
  prefix: string,
  localName: string,
  value: string,
): void;
export function removeAttributeAt(element: number, index: number): void;
/** Null for a usable selector, empty for an invalid one, or else the name of a pseudo-class that we lack. */
export function selectorProblem(selector: string): string | null;
export function query(root: number, selector: string): number;
export function queryAll(root: number, selector: string): number[];
export function matches(element: number, selector: string): boolean;
export function closest(element: number, selector: string): number;
export function elementById(root: number, id: string): number;
export function namedElements(name: string): number[];

export function hasNotices(): boolean;
/** `removed` and `inserted` hold the kinds that `src/dom/mod.rs` watches. `adopted` holds images and media new to a page. */
export function takeNotices(): [
  renamed: [document: number, name: string][],
  removed: number[],
  inserted: number[],
  adopted: number[],
  changedSlots: number[],
];

/** The document of the window that is calling. */
export function pageDocument(): number;
/** Closes the calling window: its document is no longer a page, and its tasks are dropped. */
export function closePage(): void;
