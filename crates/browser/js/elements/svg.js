'use strict';
// SVG elements are in the tree and have style and boxes, but none of the members that SVG adds.

const { defineInterface } = require('#web/webidl.js');
const { SVGElement } = require('./html-element.js');

class SVGGraphicsElement extends SVGElement {}
class SVGSVGElement extends SVGGraphicsElement {}
class SVGPathElement extends SVGGraphicsElement {}
class SVGCircleElement extends SVGGraphicsElement {}
class SVGRectElement extends SVGGraphicsElement {}
class SVGGElement extends SVGGraphicsElement {}

module.exports = { SVGCircleElement, SVGGElement, SVGGraphicsElement, SVGPathElement, SVGRectElement, SVGSVGElement };
for (const Class of Object.values(module.exports)) defineInterface(Class);
