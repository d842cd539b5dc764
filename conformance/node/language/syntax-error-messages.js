// about: Common syntax errors name the token at fault.
// order: fixed
const sources = [
  "let a;let a",
  "1 +",
  "1 + )",
  "a b",
  "a 1",
  "a 'x'",
  "f(1",
  "f(1 2)",
  "var 1",
  "var if",
  "x = {a:1 b}",
  "a.+",
  "'abc",
  "/* a",
  "/abc",
  "@",
  "const a",
  "1=2",
  "break",
  "continue",
  "function f(){await 1}",
  "import x from 'y'",
  "export {}",
  "function(){}",
  "try{}",
  "if(1){",
];
for (const source of sources) {
  try {
    (0, eval)(source);
    console.log(source, 'succeeded');
  } catch (error) {
    console.log(`${source} => ${error}`);
  }
}
