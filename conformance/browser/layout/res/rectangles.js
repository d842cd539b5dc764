// Logs the rectangle of every element in the body, to a tenth of a pixel.
function rectangles() {
  for (const element of document.body.querySelectorAll(':not(script, style, option, br)')) {
    const { x, y, width, height } = element.getBoundingClientRect();
    console.log(element.id || element.localName, [x, y, width, height].map((length) => +length.toFixed(1)).join(' '));
  }
}
