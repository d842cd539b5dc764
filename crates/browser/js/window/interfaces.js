'use strict';
// Which interface each node has, and where each interface is defined. No file is loaded until it is needed.

const { REFLECTING } = require('../elements/reflecting-table.js');
const { SVG_INTERFACES } = require('../elements/svg-table.js');

/** @typedef {typeof import('../nodes/node.js').Node} NodeClass */

/** @type {Record<string, string>} For each file, the interfaces that it exports. Each becomes a global. */
const INTERFACES = {
  '../nodes/node.js': 'Node',
  '../nodes/document.js': 'Document HTMLDocument XMLDocument DocumentFragment DocumentType DOMImplementation',
  '../tree/xml.js': 'DOMParser XMLSerializer',
  '../nodes/shadow-root.js': 'ShadowRoot',
  '../elements/slot.js': 'HTMLSlotElement',
  '../nodes/custom-registry.js': 'CustomElementRegistry',
  '../controls/element-internals.js': 'ElementInternals CustomStateSet',
  '../nodes/range.js': 'AbstractRange Range StaticRange',
  '../editing/selection.js': 'Selection',
  '../editing/pointing.js': 'CaretPosition',
  '../nodes/xpath.js': 'XPathEvaluator XPathExpression XPathResult',
  '../nodes/node-iterator.js': 'NodeIterator',
  '../navigation/history.js': 'History',
  './storage.js': 'Storage StorageEvent',
  '../nodes/character-data.js': 'CharacterData Text Comment ProcessingInstruction',
  '../nodes/element.js': 'Element',
  '../nodes/attr.js': 'Attr NamedNodeMap',
  '../tree/lists.js': 'NodeList HTMLCollection',
  '../nodes/token-list.js': 'DOMTokenList',
  '../nodes/dataset.js': 'DOMStringMap',
  '../style/declaration.js': 'CSSStyleDeclaration',
  '../style/sheets.js': 'StyleSheet CSSStyleSheet StyleSheetList',
  '../style/rules.js':
    'CSSRule CSSRuleList MediaList CSSStyleRule CSSImportRule CSSMediaRule CSSFontFaceRule CSSKeyframesRule ' +
    'CSSKeyframeRule CSSSupportsRule CSSContainerRule CSSLayerBlockRule',
  '../style/rects.js': 'DOMRectList',
  '../style/matrix.js': 'WebKitCSSMatrix',
  '../rendering/viewport.js': 'MediaQueryList MediaQueryListEvent VisualViewport',
  '../rendering/resize-observer.js': 'ResizeObserver ResizeObserverEntry ResizeObserverSize',
  '../rendering/intersection-observer.js': 'IntersectionObserver IntersectionObserverEntry',
  '../animation/animation.js': 'Animation AnimationTimeline DocumentTimeline CSSAnimation CSSTransition',
  '../animation/keyframe-effect.js': 'AnimationEffect KeyframeEffect',
  '../animation/view-transition.js': 'ViewTransition ViewTransitionTypeSet',
  '../animation/events.js': 'AnimationEvent AnimationPlaybackEvent TransitionEvent',
  '../tree/mutation-observer.js': 'MutationObserver MutationRecord',
  '../nodes/tree-walker.js': 'TreeWalker NodeFilter',
  '../navigation/location.js': 'Location',
  './navigator.js': 'Navigator',
  '../events/ui-events.js':
    'UIEvent FocusEvent InputEvent CompositionEvent TextEvent KeyboardEvent MouseEvent WheelEvent PointerEvent ' +
    'SubmitEvent ToggleEvent HashChangeEvent PopStateEvent PageTransitionEvent FormDataEvent DragEvent TouchEvent ' +
    'ClipboardEvent',
  '../elements/embedded.js': 'HTMLImageElement Image HTMLIFrameElement HTMLLinkElement HTMLStyleElement',
  '../elements/canvas.js': 'HTMLCanvasElement',
  '../canvas/context.js': 'CanvasRenderingContext2D',
  '../elements/media.js': 'HTMLMediaElement HTMLAudioElement HTMLVideoElement Audio',
  '../media/records.js': 'MediaError TimeRanges',
  '../elements/overlays.js': 'HTMLDialogElement',
  '../controls/files.js': 'FileList DataTransfer DataTransferItemList',
  '../elements/svg.js': `SVG${Object.keys(SVG_INTERFACES).join('Element SVG')}Element`,
  '../elements/svg-attributes.js':
    'SVGAnimatedLength SVGAnimatedRect SVGAnimatedString SVGAnimatedTransformList SVGLength',
  '../elements/svg-transforms.js': 'SVGTransform SVGTransformList',
  '../style/svg-values.js': 'SVGMatrix SVGPoint SVGRect',
  '../loading/fonts.js': 'FontFace FontFaceSet FontFaceSetLoadEvent',
  '../rendering/screen.js': 'Screen ScreenOrientation',
  '../elements/html-element.js': 'HTMLElement HTMLUnknownElement HTMLBodyElement SVGElement',
  '../elements/content.js':
    'HTMLAnchorElement HTMLScriptElement HTMLTemplateElement HTMLTitleElement HTMLProgressElement HTMLMeterElement',
  '../elements/table.js': 'HTMLTableElement HTMLTableSectionElement HTMLTableRowElement HTMLTableCellElement',
  '../elements/form.js': 'HTMLFormElement HTMLFieldSetElement HTMLFormControlsCollection RadioNodeList',
  '../elements/controls.js': 'HTMLButtonElement HTMLLabelElement HTMLOutputElement',
  '../elements/input.js': 'HTMLInputElement HTMLTextAreaElement',
  '../elements/select.js': 'HTMLSelectElement HTMLOptionElement HTMLOptionsCollection Option',
  '../controls/validity.js': 'ValidityState',
  '../elements/reflecting.js': Object.keys(REFLECTING).join(' '),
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

/** @type {Map<string, [file: string, name: string]>} */
const interfacesByKind = new Map();
for (const file in INTERFACES) {
  if (!file.startsWith('../nodes/') && !file.startsWith('../elements/')) continue;
  for (const name of INTERFACES[file].split(' ')) {
    const kinds =
      KINDS[name] ?? (name.endsWith('Element') && name.startsWith('HTML') && name.slice(4, -7).toLowerCase());
    if (kinds) for (const kind of kinds.split(' ')) interfacesByKind.set(kind, [file, name]);
  }
}

/** @type {Map<string, NodeClass>} */
const classesByKind = new Map();

/** @param {string} kind @returns {[file: string, name: string]} */
function otherInterface(kind) {
  const file = '../elements/html-element.js';
  if (!kind.startsWith('#svg')) return [file, kind.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement'];
  const local = kind.slice('#svg-'.length).toLowerCase() || 'svg';
  const middle = Object.keys(SVG_INTERFACES).find((each) => each.toLowerCase() === local);
  return middle ? ['../elements/svg.js', `SVG${middle}Element`] : [file, 'SVGElement'];
}

/**
 * @param {string} kind
 * @returns {NodeClass}
 */
function interfaceFor(kind) {
  let Class = classesByKind.get(kind);
  if (!Class) {
    const [file, name] = interfacesByKind.get(kind) ?? otherInterface(kind);
    Class = /** @type {NodeClass} */ (require(file)[name]);
    classesByKind.set(kind, Class);
  }
  return Class;
}

module.exports = { INTERFACES, interfaceFor };
