'use strict';
// Which interface each node has, and where each interface is defined. No file is loaded until it is needed.

/** @typedef {typeof import('./node.js').Node} NodeClass */

/** @type {[load: () => object, names: string][]} */
const WRITTEN_OUT = [
  [() => require('./node.js'), 'Node'],
  [() => require('./document.js'), 'Document HTMLDocument XMLDocument DocumentFragment DocumentType DOMImplementation'],
  [() => require('./xml.js'), 'DOMParser XMLSerializer'],
  [() => require('./shadow.js'), 'ShadowRoot HTMLSlotElement'],
  [() => require('./custom/registry.js'), 'CustomElementRegistry'],
  [() => require('./custom/internals.js'), 'ElementInternals CustomStateSet'],
  [() => require('./ranges/range.js'), 'AbstractRange Range StaticRange'],
  [() => require('./ranges/selection.js'), 'Selection'],
  [() => require('./node-iterator.js'), 'NodeIterator'],
  [() => require('./history.js'), 'History'],
  [() => require('./storage.js'), 'Storage StorageEvent'],
  [() => require('./character-data.js'), 'CharacterData Text Comment ProcessingInstruction'],
  [() => require('./element.js'), 'Element'],
  [() => require('./attr.js'), 'Attr NamedNodeMap'],
  [() => require('./lists.js'), 'NodeList HTMLCollection'],
  [() => require('./token-list.js'), 'DOMTokenList'],
  [() => require('./dataset.js'), 'DOMStringMap'],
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
  [() => require('./observers.js'), 'MutationObserver MutationRecord'],
  [() => require('./tree-walker.js'), 'TreeWalker NodeFilter'],
  [() => require('./location.js'), 'Location'],
  [() => require('./navigator.js'), 'Navigator'],
  [
    () => require('./ui-events.js'),
    'UIEvent FocusEvent InputEvent CompositionEvent TextEvent KeyboardEvent MouseEvent WheelEvent',
  ],
  [() => require('./ui-events.js'), 'PointerEvent SubmitEvent ToggleEvent HashChangeEvent PopStateEvent'],
  [() => require('./ui-events.js'), 'PageTransitionEvent FormDataEvent DragEvent TouchEvent ClipboardEvent'],
  [() => require('./html/embedded.js'), 'HTMLImageElement Image HTMLIFrameElement HTMLLinkElement HTMLStyleElement'],
  [() => require('./html/media.js'), 'HTMLMediaElement HTMLAudioElement HTMLVideoElement'],
  [() => require('./html/overlays.js'), 'HTMLDialogElement'],
  [() => require('./html/files.js'), 'FileList DataTransfer DataTransferItemList'],
  [
    () => require('./html/svg.js'),
    'SVGGraphicsElement SVGSVGElement SVGPathElement SVGCircleElement SVGRectElement SVGGElement',
  ],
  [() => require('./html/element.js'), 'HTMLElement HTMLUnknownElement HTMLBodyElement SVGElement'],
  [() => require('./html/content.js'), 'HTMLAnchorElement HTMLScriptElement HTMLTemplateElement HTMLTitleElement'],
  [() => require('./html/content.js'), 'HTMLProgressElement HTMLMeterElement'],
  [
    () => require('./html/table.js'),
    'HTMLTableElement HTMLTableSectionElement HTMLTableRowElement HTMLTableCellElement',
  ],
  [() => require('./html/form.js'), 'HTMLFormElement HTMLFieldSetElement HTMLFormControlsCollection RadioNodeList'],
  [() => require('./html/controls.js'), 'HTMLButtonElement HTMLLabelElement HTMLOutputElement'],
  [() => require('./html/input.js'), 'HTMLInputElement HTMLTextAreaElement'],
  [() => require('./html/select.js'), 'HTMLSelectElement HTMLOptionElement HTMLOptionsCollection Option'],
  [() => require('./html/validity.js'), 'ValidityState'],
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
for (const name of Object.keys(REFLECTING)) makers.set(name, () => require('./html/reflecting.js')[name]);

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
