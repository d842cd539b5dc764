// about: A serializer gives its header and raw bytes, and is empty afterwards.
// order: fixed
const { DefaultSerializer, Serializer } = require('v8');
const serializer = new DefaultSerializer();
const bytes = Buffer.from('abc');
serializer.writeHeader();
serializer.writeRawBytes(bytes.subarray(1));
bytes.fill(0);
console.log(serializer instanceof Serializer, serializer.releaseBuffer(), serializer.releaseBuffer());
try {
  serializer.writeRawBytes('abc');
} catch (error) {
  console.log(error.name, error.code, error.message);
}
