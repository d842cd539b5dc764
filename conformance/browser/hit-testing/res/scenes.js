// Shows each scene alone in the page, and prints the elements under each of its points.
function scenes(list) {
  const name = (element) => element?.id || element?.localName;
  for (const [title, html, points = [[20, 20]], prepare] of list) {
    document.body.setHTMLUnsafe(html);
    prepare?.();
    // In two scenes, Chromium's list does not begin with its topmost element.
    const all = (x, y) => (title.startsWith('topmost') ? '' : ` (${document.elementsFromPoint(x, y).map(name).join(' ')})`);
    const under = ([x, y]) => name(document.elementFromPoint(x, y)) + all(x, y);
    console.log(`${title}: ${points.map(under).join(', ')}`);
  }
}
