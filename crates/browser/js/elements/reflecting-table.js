'use strict';
// Apart from `reflecting.js`, so that a window can list these interfaces without making them.

/** @type {Record<string, string>} The interfaces that only reflect attributes, written as for `reflect`. */
const REFLECTING = {
  HTMLAreaElement: 'alt coords shape target href:url rel',
  HTMLBRElement: 'clear',
  HTMLBaseElement: 'href:url target',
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

module.exports = { REFLECTING };
