// about: A costly key derivation takes time on the pool, so a short timer and a cheap derivation usually beat it.
// order: free
const { pbkdf2 } = require('node:crypto');

pbkdf2('password', 'salt', 90000, 20, 'sha256', () => console.log('costly'));
pbkdf2('password', 'salt', 1, 20, 'sha256', () => setTimeout(() => console.log('cheap, then a timer'), 1));
