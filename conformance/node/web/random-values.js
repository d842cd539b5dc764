// about: getRandomValues fills just the view that it is given, and randomUUID gives distinct version 4 ids.
// order: fixed
const attempt = (action) => {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(error.name, error.code ?? 'no code');
  }
};

const bytes = new Uint8Array(66);
crypto.getRandomValues(bytes.subarray(1, 65));
console.log(bytes[0], bytes[65], bytes.some(Boolean));
const id = crypto.randomUUID();
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(id), id !== crypto.randomUUID());
attempt(() => crypto.getRandomValues(new Float32Array(1)));
attempt(() => crypto.getRandomValues(new Uint8Array(65537)));
