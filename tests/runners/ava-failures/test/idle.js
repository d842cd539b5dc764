import test from 'ava';

test('keeps AVA waiting', () => new Promise(() => setInterval(() => {}, 100)));
