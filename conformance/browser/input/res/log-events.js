// Prints each of these events as it passes the window on its way down.
function logEvents(types, view = window, prefix = '') {
  const name = (node) => node?.id || node?.nodeName?.toLowerCase() || '-';
  for (const type of types.split(' ')) {
    view.addEventListener(type, (event) => console.log(prefix + type, name(event.target), name(event.relatedTarget)), true);
  }
}
const PRESSES = 'pointerdown mousedown pointerup mouseup click dblclick auxclick contextmenu';
const BOUNDARIES = 'mouseover mouseout mouseenter mouseleave';
