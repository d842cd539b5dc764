// Runs random editing commands on random markup. None may throw, only some may change the text, and undo restores all.
let seed = 1;
const below = (count) => ((seed = (seed * 48271) % 2147483647), seed % count);
const pick = (list) => list[below(list.length)];
const some = (make) => Array.from({ length: 1 + below(3) }, make).join('');
const LEAVES = [
  'a',
  'b c',
  ' d ',
  '\n',
  '😀',
  '<br>',
  '<img>',
  '<!---->',
  '<i contenteditable=false>e</i>',
  '<u hidden>f</u>',
];
const INLINES = ['b', 'span style=color:red', 'a href=#', 'span style=display:inline-block'];
const BLOCKS = [
  'p',
  'div',
  'h1',
  'pre',
  'blockquote',
  'ul><li',
  'table><td',
  'div contenteditable=false',
  'div style=display:flex',
];
const tag = (start, content) => `<${start}>${content}</${start.match(/\w+/)[0]}>`;
const inline = (depth) =>
  depth > 1 || below(3)
    ? pick(LEAVES)
    : tag(
        pick(INLINES),
        some(() => inline(depth + 1)),
      );
const block = (depth) =>
  depth > 1 || below(2)
    ? inline(0)
    : below(9)
      ? tag(
          pick(BLOCKS),
          some(() => block(depth + 1)),
        )
      : '<hr>';
const KEEPING =
  'bold italic underline foreColor:red fontSize:2 unlink removeFormat formatBlock:h2 insertOrderedList insertUnorderedList indent outdent justifyCenter';
const CHANGING =
  'insertText:x insertParagraph insertLineBreak delete forwardDelete createLink:y insertHTML:<p>g</p>h insertHorizontalRule';
const UNITS = ['character', 'word', 'line', 'lineboundary', 'paragraph', 'sentence'];

const host = document.body.appendChild(document.createElement('div'));
host.contentEditable = true;
const letters = () => host.textContent.replace(/\s/g, '');
function anyPoint() {
  const [walker, nodes] = [document.createTreeWalker(host), [host]];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const node = pick(nodes);
  return [node, node.data?.includes('😀') ? 0 : below((node.length ?? node.childNodes.length) + 1)];
}

let edits = 0;
for (let round = 0; round < ROUNDS; round++) {
  while (document.queryCommandEnabled('undo')) document.execCommand('undo');
  host.innerHTML = some(() => block(0));
  const [markup, point, commands] = [host.innerHTML, anyPoint(), []];
  try {
    getSelection().setBaseAndExtent(...point, ...(below(2) ? point : anyPoint()));
    for (let count = 0; count < 3; count++) {
      if (below(2)) getSelection().modify(pick(['move', 'extend']), pick(['left', 'right']), pick(UNITS));
      const [keeps, former] = [below(2), letters()];
      const [name, value] = pick((keeps ? KEEPING : CHANGING).split(' ')).split(':');
      commands.push(name);
      edits += document.execCommand(name, false, value);
      document.queryCommandValue(name);
      getSelection().getRangeAt(0).getBoundingClientRect();
      getSelection().toString();
      if (keeps && letters() !== former) throw new Error(`the text has changed: ${host.innerHTML}`);
    }
    while (document.queryCommandEnabled('undo')) document.execCommand('undo');
    if (host.innerHTML !== markup) throw new Error(`undo gave ${host.innerHTML}`);
  } catch (error) {
    console.log(round, JSON.stringify(markup), `${commands}`, error.message);
  }
}
console.log(edits > ROUNDS);
