'use strict';
// The names of CSS properties, so that a feature test on a style object gets a true answer.

/** Each word is a family of names, with braces around alternatives as in a shell. */
const FAMILIES = `
  accent-color align-{content,items,self} all appearance aspect-ratio backdrop-filter backface-visibility
  animation{,-composition,-delay,-direction,-duration,-fill-mode,-iteration-count,-name}
  animation-{play-state,timeline,timing-function}
  background{,-attachment,-blend-mode,-clip,-color,-image,-origin,-position,-position-x,-position-y,-repeat,-size}
  border{,-top,-right,-bottom,-left,-{block,inline}{,-start,-end}}{,-color,-style,-width}
  border-{,top-left-,top-right-,bottom-left-,bottom-right-,start-start-,start-end-,end-start-,end-end-}radius
  border-{collapse,spacing} border-image{,-outset,-repeat,-slice,-source,-width} box-{decoration-break,shadow,sizing}
  break-{after,before,inside} caption-side caret-color clear clip{,-path,-rule} color{,-scheme} columns
  column-{count,fill,gap,rule,rule-color,rule-style,rule-width,span,width} contain{,-intrinsic-size}
  container{,-name,-type} content{,-visibility} counter-{increment,reset,set} cursor direction display
  dominant-baseline empty-cells fill{,-opacity,-rule} filter flex{,-basis,-direction,-flow,-grow,-shrink,-wrap} float
  flood-{color,opacity}
  font{,-family,-feature-settings,-kerning,-size,-size-adjust,-stretch,-style,-variation-settings,-weight}
  font-variant{,-caps,-ligatures,-numeric} gap grid{,-area,-gap} grid-auto-{columns,flow,rows}
  grid-{column,row}{,-start,-end,-gap} grid-template{,-areas,-columns,-rows} hyphens image-rendering
  inset{,-block,-inline} inset-{block,inline}-{start,end} isolation justify-{content,items,self} letter-spacing
  line-{break,height} list-style{,-image,-position,-type}
  {,scroll-}{margin,padding}{,-top,-right,-bottom,-left,-{block,inline}{,-start,-end}} marker{,-end,-mid,-start}
  mask{,-clip,-composite,-image,-mode,-origin,-position,-repeat,-size} mix-blend-mode
  {,min-,max-}{width,height,block-size,inline-size} object-{fit,position} offset{,-anchor,-distance,-path,-rotate}
  opacity order orphans outline{,-color,-offset,-style,-width} overflow{,-anchor,-wrap,-x,-y}
  overscroll-behavior{,-x,-y} paint-order page-break-{after,before,inside} perspective{,-origin}
  place-{content,items,self} pointer-events position quotes resize rotate row-gap scale
  scroll-{behavior,snap-align,snap-stop,snap-type} scrollbar-{color,gutter,width} shape-{margin,outside,rendering}
  stop-{color,opacity} stroke{,-dasharray,-dashoffset,-linecap,-linejoin,-miterlimit,-opacity,-width} tab-size
  table-layout
  text-{align,align-last,anchor,indent,orientation,overflow,rendering,shadow}
  text-{size-adjust,transform,underline-offset,wrap}
  text-decoration{,-color,-line,-style,-thickness} top right bottom left touch-action transform{,-box,-origin,-style}
  transition{,-behavior,-delay,-duration,-property,-timing-function} translate unicode-bidi user-select vector-effect
  vertical-align view-transition-name visibility white-space{,-collapse} widows will-change word-{break,spacing,wrap}
  writing-mode z-index zoom -webkit-{animation,appearance,box-orient,font-smoothing,line-clamp,mask}
  -webkit-{tap-highlight-color,text-stroke,transform,transition,user-select}`;

const alternatives = FAMILIES.trim()
  .replace(/\s+/g, '|')
  .replaceAll('{', '(?:')
  .replaceAll('}', ')')
  .replaceAll(',', '|');
const PROPERTY = new RegExp(`^(?:--[\\w\\x80-\\uffff-]+|${alternatives})$`);

/** @param {string} name */
function isProperty(name) {
  return PROPERTY.test(name);
}

module.exports = { isProperty };
