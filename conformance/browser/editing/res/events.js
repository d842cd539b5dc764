// Logs each event of editing, with the selection as it is then.

function describeSelection() {
  const { activeElement: active } = document;
  const { anchorNode, anchorOffset, focusNode, focusOffset, type } = getSelection();
  const name = (node) => node?.id || node?.data?.trim().slice(0, 9) || node?.nodeName;
  const points = `${type} ${name(anchorNode)},${anchorOffset} ${name(focusNode)},${focusOffset}`;
  if (active.isContentEditable && active.contains(anchorNode)) return `${active.id}: ${marked(active)}`;
  return `${name(active)}: ${'selectionStart' in active ? `${JSON.stringify(active.value)} ${active.selectionStart}-${active.selectionEnd} ` : ''}${points}`;
}

function logEvents(types) {
  for (const type of types.split(' ')) {
    addEventListener(type, (event) => {
      const parts = [type, event.target.id || event.target.nodeName];
      if (type === 'keydown' && /^(Shift|Control)$/.test(event.key)) return;
      if (type === 'keydown') return console.log('--', (event.ctrlKey ? 'Control+' : '') + (event.shiftKey ? 'Shift+' : '') + event.key);
      if (event instanceof InputEvent) parts.push(event.inputType, JSON.stringify(event.data), ...((type === 'beforeinput' && event.dataTransfer?.types) || []));
      for (const range of event.getTargetRanges?.() ?? []) parts.push(`at ${marked(event.target, [range.startContainer, range.startOffset, range.endContainer, range.endOffset])}`);
      if (event.clipboardData) parts.push(event.clipboardData.types, JSON.stringify(event.clipboardData.getData('text')));
      console.log(parts.join(' '), type === 'beforeinput' || type === 'textInput' ? '' : `/ ${describeSelection()}`);
    }, true);
  }
}
