// about: JSON errors say where the text went wrong, or which properties make a circle.
// order: fixed
const sources = [
  "JSON.stringify(1n)",
  "JSON.parse('')",
  "JSON.parse('{')",
  "JSON.parse('{bad')",
  "JSON.parse('{bad json}')",
  "JSON.parse('{\"a\":1,}')",
  "JSON.parse('{\"a\" 1}')",
  "JSON.parse('{\"a\":1 \"b\"}')",
  "JSON.parse('{\"a\":}')",
  "JSON.parse('{\"a\":1')",
  "JSON.parse('{\"a\"')",
  "JSON.parse('{\"a\":1,\"b\" 2}')",
  "JSON.parse('[1,]')",
  "JSON.parse('[1')",
  "JSON.parse('[1,')",
  "JSON.parse('[1\\n 2]')",
  "JSON.parse('not json')",
  "JSON.parse('nul')",
  "JSON.parse('tru1')",
  "JSON.parse('t\"')",
  "JSON.parse(undefined)",
  "JSON.parse({})",
  "JSON.parse('NaN')",
  "JSON.parse('<!DOCTYPE html><html><body>hello there</body></html>')",
  "JSON.parse('{\"aaaaaaaaaaaaaaaaaaaaa\":x,\"bbbbbbbbbbbbbbbbbbbbbbb\":1}')",
  "JSON.parse('{\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\":x}')",
  "JSON.parse('not json at all, really')",
  "JSON.parse('1 2')",
  "JSON.parse('\"a')",
  "JSON.parse('\"a\\n\"')",
  "JSON.parse('\"a\\\\x\"')",
  "JSON.parse('\"\\\\u12g\"')",
  "JSON.parse('-')",
  "JSON.parse('01')",
  "JSON.parse('1.')",
  "JSON.parse('1e')",
  "JSON.parse(\"{'a':1}\")",
  "JSON.parse('é')",
];
for (const source of sources) {
  try {
    new Function(source)();
    console.log(source, 'succeeded');
  } catch (error) {
    console.log(`${source} => ${error}`);
  }
}
