// about: Memories, views of them, tables and globals keep their contents from task to task, and so in snapshots
// order: fixed
const { bytes, imports } = require('./res/machine.js');

const compiled = new WebAssembly.Module(bytes);
const one = new WebAssembly.Instance(compiled, imports()).exports;
const other = new WebAssembly.Instance(compiled, imports(one.table.get(0))).exports;
let [view, data] = [new Uint8Array(one.memory.buffer, 8), new DataView(one.memory.buffer)];

function turn(round) {
  console.log(view.subarray(0, 6).join(), data.getUint8(8), one.callAndLoad(9), one.count(3n), other.count(5n), one.shown.value++);
  console.log(one.exchange({ round }), one.table.length, one.indirect(one.table.length - 2, round), other.tail(round));
  one.store(8, round);
  view[1] = 2 * round;
  one.table.grow(1);
  one.table.set(one.table.length - 2, round % 2 ? other.lanes : other.table.get(0));
  if (round === 2) {
    one.memory.grow(1);
    [view, data] = [new Uint8Array(one.memory.buffer, 8), new DataView(one.memory.buffer)];
  }
  if (round < 5) setTimeout(turn, 1, round + 1);
}
setTimeout(turn, 1, 0);
