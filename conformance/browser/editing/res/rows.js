// Rows for runCommands in marked.js. In BOUNDARIES, @ is the caret for deleting forward and % that for deleting backward.
const each = (markups, ...commands) => markups.map((markup) => [markup, ...commands]);
const CE = '<span contenteditable=false>x</span>';
const RANGES = ['a[b]c', '[abc]', 'a [b] c', '[a] b', 'a [b]', '<p>[abc]</p>', '<p>a[b</p><p>c]d</p>', '<p>[ab</p><p>cd]</p>', '<p>ab[</p><p>]cd</p>', '<p>[ab</p><p>]cd</p>', '<p>[ab</p><p>c]d</p>', '<p>a[b</p><p>cd]</p>','<p>a</p><p>[b]</p><p>c</p>', '<p>a[b</p><p>x</p><h1>c]d</h1>', 'a<b>[b]</b>c', '<b>[abc]</b>', '<p><b>[a]</b></p>', 'a[b<b>c]d</b>', 'a<b>b[c</b>d]e', 'a[b<br>c]d', 'a<br>[b]', '[a]<br>b','<ul><li>a[b</li><li>c]d</li></ul>', '<h1>[a</h1><ul><li>b]</li></ul>', `a[${CE}]b`, '<b>a</b>[b]<b>c</b>'];
const TYPING = [
  ...each(['^', '^<br>', '<p>^<br></p>', 'a^b', '^a', 'a^', '<b>a</b>^b', 'a<b>^b</b>', '<b>^a</b>', '<p>a</p>^<p>b</p>', 'a<br>^<br>', 'a^<br>', 'a<br>^b', '<a href=#>a^</a>b', 'a<a href=#>^b</a>', '<a href=#>^b</a>', '<p><b>^<br></b></p>', '<img>^', '^<img>', `${CE}^`, `^${CE}`, '<p> a ^ </p>', 'a  ^  b', 'a~^', '<b>a~</b>^', '<pre>a\n^\n</pre>', '<pre>^<br></pre>', '<p>^</p>', '<ul><li>^<br></li></ul>'], 'insertText:x'),
  ...each(['^', 'a^', 'a^b', '^a', 'a ^b', '<b>a^</b>b', 'a^<b>b</b>', '<pre>a^</pre>'], 'insertText: ', 'insertText: ', 'insertText: ', 'insertText:x'),
  ['a^b', 'insertText:x y  z'], ['a^b', 'insertText:x\ny'], ['<p>a^</p>', 'insertText:x\n\ny\n'], ['a^b', 'insertText:\t'], ['a[b]', 'insertText:'],
  ...each(RANGES, 'insertText:x'),
];
const BOUNDARIES = ['<p>a@</p><p>%b</p>', 'a@<div>%b</div>', '<div>a@</div>%b', '<p>a@</p><p>%<br></p>', '<p>@<br></p><p>%b</p>', '<p>@<br></p><p>%<br></p>', 'a@<div>%<br></div>', '<h1>a@</h1><p>%b</p>', '<p>a@</p><h1>%b</h1>', '<p>@<br></p><h1>%b</h1>', '<p><b>a@</b></p><p><b>%b</b>c</p>', '<p>a@</p><p>%b<br>c</p>', '<p>a@<br></p><p>%b</p>', 'a@<br>%b', 'a@<br>%<br>', 'a<br>@<br>%b', '@<br>%<br>', '<ul><li>a@</li><li>%b</li></ul>', '<ul><li>a@</li><li>%<br></li></ul>', '<p>a@</p><ul><li>%b</li></ul>', '<ul><li>a@</li></ul><p>%b</p>', '<p>a@</p><blockquote>%b</blockquote>', '<p>a~@</p><p>%b</p>', '<p>a@</p>\n <p>%b</p>', '<pre>a@\n%b</pre>', '<pre>a@\n%\n</pre>', '<p>a@</p><hr><p>%b</p>', '<table><tr><td>a@</td><td>%b</td></tr></table>', '<p>a@</p><div contenteditable=false>x</div><p>%b</p>',
  'a@b%c', '@a%', '<p>@a%</p>', '<p>@a%<br></p>', 'a @b%', '@a% b', 'a @b% c', 'a@ %b', 'a@   %b', 'a~@ %b', 'a<b>@b%</b>c', '<b>@a%</b>', '<p><b>@a%</b></p>', '<b>a</b>@b%', 'a<br>@b%', '@a%<br>b', 'a@<img>%b', `a@${CE}%b`, 'a@😀%', 'a@👨‍👩‍👧%', '@e\u0301%', '<ul><li>@a%</li></ul>', '<pre>@a%</pre>', '<pre>a\n@b%</pre>', 'a<div>@b%</div>'];
const DELETING = [
  ...each(BOUNDARIES.map((markup) => markup.replace('@', '').replace('%', '^')), 'delete'),
  ...each(BOUNDARIES.map((markup) => markup.replace('%', '').replace('@', '^')), 'forwardDelete'),
  ...each(['^', '^a', '^<br>', '<p>^<br></p>', '<h1>^a</h1>', '<ul><li>^<br></li></ul>', '<ul><li>^a</li></ul>', '<blockquote>^<br></blockquote>'], 'delete'),
  ...each(['a^', '<p>^<br></p>'], 'forwardDelete'),
  ...each(RANGES, 'delete'),
  ...each(['<b>a^</b>', 'a<i>b^</i>c'], 'delete', 'insertText:x'),
  ...each(['<p>a^</p><p>b</p>', 'a^<div>b</div>', '<h1>a^</h1><p>b</p>', '<ul><li>a^</li><li>b</li></ul>'], 'selectAll', 'delete'),
];
const PLACES = ['^', '^<br>', 'a^', '^a', 'a^b', 'a ^b', 'a^ b', '<p>a^</p>', '<p>^a</p>', '<p>a^b</p>', '<p>^<br></p>', '<div class=c id=i>a^</div>', '<div class=c id=i>a^b</div>', '<h1>a^</h1>', '<h1>a^b</h1>', '<h1>^a</h1>', '<p><b>a^</b></p>', '<p><b>a^b</b>c</p>', '<p><b>^a</b></p>', '<b>a^b</b>', '<p><b>a^</b>b</p>', '<p><a href=#>a^</a></p>', 'a^<br>b', 'a<br>^b', 'a<br>^<br>', '<p>a^<br>b</p>', '<p>a<br>^b</p>', '<p>a<br>^<br></p>', '<p>a^<br></p>', 'a^<div>b</div>', '<div>a</div>b^c', '<ul><li>a^</li></ul>', '<ul><li>a^b</li></ul>', '<ul><li>^<br></li></ul>', '<ul><li>a</li><li>^<br></li></ul>', '<ul><li>a</li><li>^<br></li><li>b</li></ul>', '<ul><li>a</li><ul><li>^<br></li></ul></ul>', '<pre>a^b</pre>', '<pre>a^</pre>', '<blockquote>a^</blockquote>', '<table><tr><td>a^</td></tr></table>', 'a[b]c', '<p>[a]</p>', '<p>a[b</p><p>c]d</p>', '<img>^', '<p style=white-space:pre-wrap>a^</p>'];
const BREAKING = [...each(PLACES, 'insertParagraph'), ...each(PLACES, 'insertLineBreak')];
const FORMATTING = [
  ...['bold', 'italic', 'underline', 'strikeThrough', 'subscript', 'superscript', 'createLink:/x', 'foreColor:red', 'foreColor:#00ff00', 'backColor:red', 'hiliteColor:red', 'fontName:Arial', 'fontSize:5'].flatMap((command) => [['a[b]c', command, command], ['a^c', command, 'insertText:x', 'insertText:y']]),
  ...each(['[abc]', '<b>a[b]c</b>', '<b>[a]b</b>', '<b>a[b]</b>', '<strong>[a]</strong>', 'a[b<b>c]d</b>', '<b>a[b</b>c]d', '<b>a</b>[b]<b>c</b>', '<p>a[b</p><p>c]d</p>', '[a<i>b</i>c]', '<i>[a]</i>', '<i>a[b]c</i>', '<h1>a[b]c</h1>', '<span style="font-weight: bold">[a]</span>', '[a<br>b]', 'a]b[c'], 'bold'),
  ...each(['^', '<b>a^</b>', '<b>a^b</b>', '<p>^<br></p>'], 'bold', 'insertText:x', 'bold', 'insertText:y'),
  ['a^', 'bold', 'italic', 'insertText:x'], ['a^', 'bold', 'insertParagraph', 'insertText:x'],
  ...each(['<a href=#>[a]</a>', '<a href=#>a[b]c</a>', '<a href=#>a^b</a>'], 'unlink'), ['<a href=#>[a]</a>', 'createLink:/x'],
  ...each(['<b>[a<i>b]</i></b>', '<b>a[b]c</b>', '<a href=#><u>[a]</u></a>', '<span style="color: red">[a]</span>'], 'removeFormat'),
  ['a[b]c', 'styleWithCSS:true', 'bold', 'italic', 'bold', 'foreColor:red', 'underline', 'styleWithCSS:false'],
  ...['formatBlock:h1', 'insertUnorderedList', 'insertOrderedList', 'indent', 'outdent', 'justifyCenter'].flatMap((command) => each(['a^b', '<p>a^b</p>', '<p>a</p><div>b^c</div>', 'a<br>b^<br>c', '<div>[a</div><div>b]</div>', '<ul><li>a^</li></ul>', '<ul><li>a</li><li>b^</li><li>c</li></ul>', '<ul><li>a</li></ul><div>b^</div>', '<blockquote>a^</blockquote>'], command)),
  ['<h1>a^</h1>', 'formatBlock:<p>', 'formatBlock:b'], ['a^', 'indent', 'outdent'], ['a^', 'justifyRight', 'justifyLeft'],
  ['a^', 'defaultParagraphSeparator:p', 'insertParagraph', 'defaultParagraphSeparator:div'],
  ...['insertHTML:x', 'insertHTML:<b>x</b>', 'insertHTML:<ul><li>x</li></ul>', 'insertImage:data:,', 'insertHorizontalRule'].flatMap((command) => each(['^', 'a^b', '<p>a^</p>', '<p>a^b</p>', '<p>^<br></p>', '<b>a^b</b>', 'a[b]c'], command)),
  ...['insertHTML:<p>x</p>', 'insertHTML:<p>x</p><p>y</p>'].flatMap((command) => each(['^', '<p>a^</p>', '<p>a^b</p>', '<p>^<br></p>'], command)),
  ['a^', 'insertText:b', 'insertText:c', 'undo', 'redo'], ['a[b]', 'bold', 'delete', 'undo', 'undo', 'redo'], ['a^b', 'insertParagraph', 'undo'], ['a^', 'nothing'], ['a^', 'unselect'],
];
const MOVING = [
  [`^a${CE}b${CE}`, ...Array(5).fill('move:forward character'), ...Array(5).fill('extend:backward character')],
  ...['character', 'word'].flatMap((unit) => ['^ab, c_d  e.f', '^a<b>b</b> <i>c</i>', '<p>^a</p><p><br></p><p>b</p>', '^a<br><br>b<img>c', "^it's 3.5 (x)"].flatMap((markup) => [[markup, ...Array(6).fill(`move:forward ${unit}`), ...Array(6).fill(`move:backward ${unit}`)], [markup, ...Array(4).fill(`extend:right ${unit}`), `extend:left ${unit}`, `move:left ${unit}`]])),
  ...['line', 'lineboundary', 'paragraph', 'paragraphboundary', 'documentboundary'].flatMap((unit) => ['forward', 'backward'].flatMap((way) => each(['<p>abcd</p><p>ef^gh</p><p>i</p><p>jklm</p>', 'one two six ten red tan map c^up one two six ten red tan map cup one two six ten red tan map', 'ab<br>c[d]e<br><br>f'], `move:${way} ${unit}`, `extend:${way} ${unit}`))),
  ...each(['<p>a^</p><p>b</p>', '^', '<p>^<br></p>', '<b>a^</b><img>', 'a^<br><br>'], 'selectAll'),
];
