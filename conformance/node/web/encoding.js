// about: Text is encoded and decoded across chunks, with byte order marks, bad bytes and base64.
// order: fixed
const attempt = (action) => {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(error.name, error.code ?? 'no code');
  }
};

const encoder = new TextEncoder();
const bytes = encoder.encode('a€😀\ud800');
console.log(bytes.join(), encoder.encodeInto('a€😀', new Uint8Array(7)), encoder.encodeInto('a€😀', new Uint8Array(9)));
const decoder = new TextDecoder();
console.log(JSON.stringify(Array.from(bytes, (byte) => decoder.decode(Uint8Array.of(byte), { stream: true }))));
console.log(decoder.decode(Uint8Array.of(0xe2, 0x82)), decoder);
const marked = Uint8Array.of(0xef, 0xbb, 0xbf, 65);
console.log(decoder.decode(marked).length, new TextDecoder('UTF8', { ignoreBOM: true }).decode(marked.buffer).length);
console.log(new TextDecoder('utf-16le').decode(Uint16Array.of(104, 105)), new TextDecoder('latin1').encoding);
console.log(btoa('hé'), atob(' aO\nk '), atob('aOk='));
attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)));
attempt(() => new TextDecoder('klingon'));
attempt(() => btoa('€'));
attempt(() => atob('a'));
