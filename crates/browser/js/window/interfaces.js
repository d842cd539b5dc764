'use strict';
// Which interface each node has, and where each interface is defined. No file is loaded until it is needed.

/** @typedef {typeof import('../nodes/node.js').Node} NodeClass */

/** @type {[load: () => object, names: string][]} */
const WRITTEN_OUT = [
  [() => require('../nodes/node.js'), 'Node'],
  [
    () => require('../nodes/document.js'),
    'Document HTMLDocument XMLDocument DocumentFragment DocumentType DOMImplementation',
  ],
  [() => require('../tree/xml.js'), 'DOMParser XMLSerializer'],
  [() => require('../nodes/shadow-root.js'), 'ShadowRoot HTMLSlotElement'],
  [() => require('../nodes/custom-registry.js'), 'CustomElementRegistry'],
  [() => require('../controls/element-internals.js'), 'ElementInternals CustomStateSet'],
  [() => require('../nodes/range.js'), 'AbstractRange Range StaticRange'],
  [() => require('../nodes/selection.js'), 'Selection'],
  [() => require('../nodes/node-iterator.js'), 'NodeIterator'],
  [() => require('../navigation/history.js'), 'History'],
  [() => require('./storage.js'), 'Storage StorageEvent'],
  [() => require('../nodes/character-data.js'), 'CharacterData Text Comment ProcessingInstruction'],
  [() => require('../nodes/element.js'), 'Element'],
  [() => require('../nodes/attr.js'), 'Attr NamedNodeMap'],
  [() => require('../tree/lists.js'), 'NodeList HTMLCollection'],
  [() => require('../nodes/token-list.js'), 'DOMTokenList'],
  [() => require('../nodes/dataset.js'), 'DOMStringMap'],
  [() => require('../style/declaration.js'), 'CSSStyleDeclaration'],
  [() => require('../style/sheets.js'), 'StyleSheet CSSStyleSheet StyleSheetList'],
  [
    () => require('../style/rules.js'),
    'CSSRule CSSRuleList MediaList CSSStyleRule CSSImportRule CSSMediaRule CSSFontFaceRule',
  ],
  [
    () => require('../style/rules.js'),
    'CSSKeyframesRule CSSKeyframeRule CSSSupportsRule CSSContainerRule CSSLayerBlockRule',
  ],
  [() => require('../style/rects.js'), 'DOMRect DOMRectReadOnly DOMRectList'],
  [() => require('../rendering/viewport.js'), 'MediaQueryList MediaQueryListEvent VisualViewport'],
  [() => require('../rendering/resize-observer.js'), 'ResizeObserver ResizeObserverEntry ResizeObserverSize'],
  [() => require('../rendering/intersection-observer.js'), 'IntersectionObserver IntersectionObserverEntry'],
  [
    () => require('../animation/animation.js'),
    'Animation AnimationTimeline DocumentTimeline CSSAnimation CSSTransition',
  ],
  [() => require('../animation/keyframe-effect.js'), 'AnimationEffect KeyframeEffect'],
  [() => require('../animation/events.js'), 'AnimationEvent AnimationPlaybackEvent TransitionEvent'],
  [() => require('../tree/mutation-observer.js'), 'MutationObserver MutationRecord'],
  [() => require('../nodes/tree-walker.js'), 'TreeWalker NodeFilter'],
  [() => require('../navigation/location.js'), 'Location'],
  [() => require('./navigator.js'), 'Navigator'],
  [
    () => require('../events/ui-events.js'),
    'UIEvent FocusEvent InputEvent CompositionEvent TextEvent KeyboardEvent MouseEvent WheelEvent',
  ],
  [() => require('../events/ui-events.js'), 'PointerEvent SubmitEvent ToggleEvent HashChangeEvent PopStateEvent'],
  [() => require('../events/ui-events.js'), 'PageTransitionEvent FormDataEvent DragEvent TouchEvent ClipboardEvent'],
  [
    () => require('../elements/embedded.js'),
    'HTMLImageElement Image HTMLIFrameElement HTMLLinkElement HTMLStyleElement',
  ],
  [() => require('../elements/media.js'), 'HTMLMediaElement HTMLAudioElement HTMLVideoElement'],
  [() => require('../elements/overlays.js'), 'HTMLDialogElement'],
  [() => require('../controls/files.js'), 'FileList DataTransfer DataTransferItemList'],
  [
    () => require('../elements/svg.js'),
    'SVGGraphicsElement SVGSVGElement SVGPathElement SVGCircleElement SVGRectElement SVGGElement',
  ],
  [() => require('../elements/html-element.js'), 'HTMLElement HTMLUnknownElement HTMLBodyElement SVGElement'],
  [() => require('../elements/content.js'), 'HTMLAnchorElement HTMLScriptElement HTMLTemplateElement HTMLTitleElement'],
  [() => require('../elements/content.js'), 'HTMLProgressElement HTMLMeterElement'],
  [
    () => require('../elements/table.js'),
    'HTMLTableElement HTMLTableSectionElement HTMLTableRowElement HTMLTableCellElement',
  ],
  [
    () => require('../elements/form.js'),
    'HTMLFormElement HTMLFieldSetElement HTMLFormControlsCollection RadioNodeList',
  ],
  [() => require('../elements/controls.js'), 'HTMLButtonElement HTMLLabelElement HTMLOutputElement'],
  [() => require('../elements/input.js'), 'HTMLInputElement HTMLTextAreaElement'],
  [() => require('../elements/select.js'), 'HTMLSelectElement HTMLOptionElement HTMLOptionsCollection Option'],
  [() => require('../controls/validity.js'), 'ValidityState'],
];

/** @type {Record<string, string>} The interfaces that only reflect attributes, written as for `reflect`. */
const REFLECTING = {
  HTMLAreaElement: 'alt coords shape target href:url rel',
  HTMLBRElement: 'clear',
  HTMLBaseElement: 'href:url target',
  HTMLCanvasElement: 'width:integer:300 height:integer:150',
  HTMLDListElement: 'compact:flag',
  HTMLDataElement: 'value',
  HTMLDataListElement: '',
  HTMLDetailsElement: 'name open:flag',
  HTMLDivElement: 'align',
  HTMLEmbedElement: 'src:url type width height name',
  HTMLHRElement: 'align color size width',
  HTMLHeadElement: '',
  HTMLHeadingElement: 'align',
  HTMLHtmlElement: 'version',
  HTMLLIElement: 'value:integer type',
  HTMLLegendElement: 'align',
  HTMLMapElement: 'name',
  HTMLMenuElement: 'compact:flag',
  HTMLMetaElement: 'name content httpEquiv=http-equiv media',
  HTMLModElement: 'cite:url dateTime',
  HTMLOListElement: 'reversed:flag start:integer:1 type',
  HTMLObjectElement: 'data:url type name width height',
  HTMLOptGroupElement: 'label disabled:flag',
  HTMLParagraphElement: 'align',
  HTMLPictureElement: '',
  HTMLPreElement: 'width:integer',
  HTMLQuoteElement: 'cite:url',
  HTMLSourceElement: 'src:url srcset sizes type media',
  HTMLSpanElement: '',
  HTMLTableCaptionElement: 'align',
  HTMLTableColElement: 'span:integer:1 width',
  HTMLTimeElement: 'dateTime',
  HTMLTrackElement: 'src:url srclang label default:flag',
  HTMLUListElement: 'type',
};

/** @type {Record<string, string>} The kinds of node that each interface serves, where its name does not say so. */
const KINDS = {
  HTMLDocument: '#document',
  DocumentFragment: '#document-fragment',
  XMLDocument: '#xml-document',
  ShadowRoot: '#shadow-root',
  ProcessingInstruction: '#instruction',
  DocumentType: '#doctype',
  Text: '#text',
  Comment: '#comment',
  Element: '#element',
  SVGElement: '#svg-element',
  SVGSVGElement: '#svg',
  SVGPathElement: '#svg-path',
  SVGCircleElement: '#svg-circle',
  SVGRectElement: '#svg-rect',
  SVGGElement: '#svg-g',
  HTMLAnchorElement: 'a',
  HTMLDListElement: 'dl',
  HTMLHeadingElement: 'h1 h2 h3 h4 h5 h6',
  HTMLImageElement: 'img',
  HTMLMediaElement: '',
  HTMLModElement: 'del ins',
  HTMLOListElement: 'ol',
  HTMLParagraphElement: 'p',
  HTMLQuoteElement: 'blockquote q',
  HTMLTableCaptionElement: 'caption',
  HTMLTableCellElement: 'td th',
  HTMLTableColElement: 'col colgroup',
  HTMLTableRowElement: 'tr',
  HTMLTableSectionElement: 'tbody tfoot thead',
  HTMLUListElement: 'ul',
  HTMLElement:
    'abbr address article aside b bdi bdo big center cite code dd dfn dt em figcaption figure footer header hgroup ' +
    'i kbd main mark nav nobr noscript rp rt ruby s samp search section small ' +
    'strike strong sub summary sup tt u var wbr',
};

/** @type {Map<string, () => unknown>} */
const makers = new Map();
for (const [load, names] of WRITTEN_OUT) {
  for (const name of names.split(' ')) makers.set(name, () => Reflect.get(load(), name));
}
for (const name of Object.keys(REFLECTING)) makers.set(name, () => require('../elements/reflecting.js')[name]);

/** @type {Map<string, string>} By kind of node. */
const interfaceNames = new Map();
for (const name of makers.keys()) {
  const kinds =
    KINDS[name] ?? (name.startsWith('HTML') && name.endsWith('Element') ? name.slice(4, -7).toLowerCase() : '');
  if (kinds) for (const kind of kinds.split(' ')) interfaceNames.set(kind, name);
}

/** @type {Map<string, NodeClass>} */
const classesByKind = new Map();

/**
 * @param {string} kind
 * @returns {NodeClass}
 */
function interfaceFor(kind) {
  let Class = classesByKind.get(kind);
  if (!Class) {
    const name = interfaceNames.get(kind) ?? (kind.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement');
    Class = /** @type {NodeClass} */ (makers.get(name)?.());
    classesByKind.set(kind, Class);
  }
  return Class;
}

module.exports = { REFLECTING, interfaceFor, makers };
