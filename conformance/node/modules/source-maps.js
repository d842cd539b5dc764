// about: Once source maps are on, stacks and findSourceMap lead to the originals of the files loaded from then on.
// order: fixed
const { SourceMap, findSourceMap } = require('node:module');
const short = (text) => text.replaceAll(__dirname, '.');
const early = require('./res/mapped/early.js');
process.setSourceMapsEnabled(true);
for (const { fail } of [early, require('./res/mapped/inline.js'), require('./res/mapped/linked.js')]) {
  try {
    fail('why');
  } catch (error) {
    console.log(short(/\((.*)\)/.exec(error.stack)[1]));
  }
}
console.log(findSourceMap(require.resolve('./res/mapped/early.js')));
const map = findSourceMap(require.resolve('./res/mapped/linked.js'));
console.log(map instanceof SourceMap, map.payload.sources.map(short));
for (const found of [map.findEntry(1, 56), map.findEntry(0, 0), map.findOrigin(2, 62), map.findOrigin(1, 1)]) {
  console.log(short(JSON.stringify(found)));
}
const own = new SourceMap({ version: 3, sources: ['a.js'], names: ['f'], mappings: 'AAAAA;EACE;' }, { lineLengths: [3] });
console.log(own.findEntry(0, 9), own.findOrigin(2, 4), own.lineLengths);
