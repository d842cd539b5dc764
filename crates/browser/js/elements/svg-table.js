'use strict';
// Apart from `svg.js`, so that a window can list these interfaces without making them.

const BOX = 'x y width height';

/**
 * The interfaces of SVG's elements, by the middle of their names, each after its parent.
 * An attribute is a length, unless its kind follows a colon.
 * @type {Record<string, [parent: string, attributes?: string]>}
 */
const SVG_INTERFACES = {
  Graphics: ['', 'transform:transforms'],
  Geometry: ['Graphics'],
  TextContent: ['Graphics'],
  TextPositioning: ['TextContent'],
  Gradient: ['', 'href:string gradientTransform:transforms'],
  A: ['Graphics', 'href:string target:string'],
  Circle: ['Geometry', 'cx cy r'],
  ClipPath: ['', 'transform:transforms'],
  Defs: ['Graphics'],
  Desc: [''],
  Ellipse: ['Geometry', 'cx cy rx ry'],
  Filter: [''],
  ForeignObject: ['Graphics', BOX],
  G: ['Graphics'],
  Image: ['Graphics', `${BOX} href:string`],
  Line: ['Geometry', 'x1 y1 x2 y2'],
  LinearGradient: ['Gradient'],
  Marker: ['', 'viewBox:rect'],
  Mask: [''],
  Path: ['Geometry'],
  Pattern: ['', `${BOX} href:string viewBox:rect patternTransform:transforms`],
  Polygon: ['Geometry'],
  Polyline: ['Geometry'],
  RadialGradient: ['Gradient'],
  Rect: ['Geometry', `${BOX} rx ry`],
  SVG: ['Graphics', `${BOX} viewBox:rect`],
  Script: ['', 'href:string'],
  Stop: [''],
  Style: [''],
  Switch: ['Graphics'],
  Symbol: ['Graphics', 'viewBox:rect'],
  TSpan: ['TextPositioning'],
  Text: ['TextPositioning'],
  TextPath: ['TextContent', 'href:string'],
  Title: [''],
  Use: ['Graphics', `${BOX} href:string`],
};

module.exports = { SVG_INTERFACES };
