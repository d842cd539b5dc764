// Markup with its selection written in: ^ is a caret, [ the anchor and ] the focus. ~ is a no-break space, and ¦ parts two texts.

function load(host, markup) {
  host.innerHTML = markup.replaceAll('~', '&nbsp;');
  const points = {};
  const walker = document.createTreeWalker(host, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const marks = [];
    for (let at; (at = text.data.search(/[\^[\]]/)) >= 0; text.deleteData(at, 1)) marks.push([text.data[at], at]);
    for (const [mark, at] of marks) points[mark] = text.data ? [text, at] : [text.parentNode, [...text.parentNode.childNodes].indexOf(text)];
    if (!text.data) text.remove();
  }
  host.focus();
  getSelection().removeAllRanges();
  getSelection().setBaseAndExtent(...(points['['] ?? points['^']), ...(points[']'] ?? points['^']));
}

function marked(host, [anchorNode, anchorOffset, focusNode, focusOffset] = ['anchorNode', 'anchorOffset', 'focusNode', 'focusOffset'].map((name) => getSelection()[name])) {
  const mark = (node, offset) => {
    const [isAnchor, isFocus] = [node === anchorNode && offset === anchorOffset, node === focusNode && offset === focusOffset];
    return isAnchor && isFocus ? '^' : isAnchor ? '[' : isFocus ? ']' : '';
  };
  const inside = (node) => {
    const parts = node.nodeType === 3 ? node.data.split('') : [...node.childNodes].map(whole);
    return parts.map((part, index) => (node.childNodes[index]?.nodeType === 3 && node.childNodes[index - 1]?.nodeType === 3 ? '¦' : '') + (node.nodeType === 3 ? mark(node, index) : mark(node, index) && `{${mark(node, index)}}`) + part).join('') + (node.nodeType === 3 ? mark(node, parts.length) : mark(node, parts.length) && `{${mark(node, parts.length)}}`);
  };
  const whole = (node) => {
    if (node.nodeType === 3) return (node.data ? '' : '""') + inside(node);
    if (node.nodeType !== 1) return '<!>';
    const [, start, end = ''] = /^(<[^>]*>)(.*)$/s.exec(node.cloneNode().outerHTML);
    return start + inside(node) + end;
  };
  return inside(host).replaceAll('\xa0', '~').replaceAll('\n', '\\n');
}

function describeRecords(records) {
  const names = (nodes, sign) => [...nodes].map((node) => sign + node.nodeName.toLowerCase()).join('');
  return records.map((record) => (record.type === 'childList' ? names(record.removedNodes, '-') + names(record.addedNodes, '+') : record.type === 'attributes' ? `@${record.attributeName}` : JSON.stringify(record.oldValue).replaceAll('\xa0', '~'))).join(' ');
}

// Each row is markup, and then commands such as 'delete' or 'insertText:a'.
function runCommands(host, rows, showsRecords = false) {
  const observer = new MutationObserver(() => {});
  observer.observe(host, { subtree: true, childList: true, attributes: true, characterDataOldValue: true });
  for (const [markup, ...commands] of rows) {
    load(host, markup);
    observer.takeRecords();
    const results = commands.map((command) => {
      const [, name, value] = /^([^:]*):?(.*)$/s.exec(command);
      const result = /^(move|extend)$/.test(name) ? getSelection().modify(name, ...value.split(' ')) : document.execCommand(name, false, value);
      return (result === false ? 'refused ' : '') + marked(host) + (showsRecords ? `  (${describeRecords(observer.takeRecords())})` : '');
    });
    console.log(JSON.stringify(`${markup} ${commands}`).slice(1, -1), '=>', results.join(' => '));
  }
}
