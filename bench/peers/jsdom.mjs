// Runs a page in jsdom, until it logs.
import { JSDOM, VirtualConsole } from 'jsdom';

const virtualConsole = new VirtualConsole().on('log', (line) => {
  console.log(line);
  process.exit();
});
await JSDOM.fromFile(process.argv[2], { runScripts: 'dangerously', pretendToBeVisual: true, virtualConsole });
