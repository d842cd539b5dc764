// about: Each encoding turns text into bytes and back, forgiving what Node forgives.
// order: fixed
const show = (...values) => console.log(...values.map((value) => (typeof value === 'string' ? JSON.stringify(value) : value)));
for (const encoding of ['utf8', 'UTF-16LE', 'latin1', 'ascii']) {
  const bytes = Buffer.from('\ufeffa\0é€😀\ud800', encoding);
  show(encoding, bytes, bytes.toString(encoding), Buffer.byteLength('é€', encoding));
}
for (const encoding of ['hex', 'base64', 'base64url']) show(Buffer.from([251, 255, 0, 1]).toString(encoding));
for (const text of ['YQ', 'Y Q\n==', 'YQ==YQ==', '-_+/', 'Y', 'YR', '€YWI']) show(text, Buffer.from(text, 'base64'));
for (const text of ['0aF', '1g23', 'zz', '']) show(text, Buffer.from(text, 'hex'));
show(Buffer.from([0xe2, 0x82, 0x41, 0xff, 0xed, 0xa0, 0x80]).toString(), Buffer.from('abc').toString('ucs2'));
show(Buffer.from('hello').toString('utf8', 1, -1), Buffer.from('hello').toString(undefined, 3, 99));
const small = Buffer.alloc(5);
show(small.write('a€€'), small.write('ab', 2, 'ucs2'), small);
const { isAscii, isUtf8, transcode } = require('node:buffer');
show(isUtf8(Buffer.of(0xc3)), isAscii(Buffer.of(0x41)), transcode(Buffer.from('é€'), 'utf8', 'latin1'));
show(Buffer.isEncoding('Binary'), Buffer.isEncoding(''), Buffer.from('a', 'ucs2').toString('ucs2') === 'a');
