// Stores a value, and then keeps a lock, a connection and an unfinished transaction for as long as it lives.
self.importScripts?.('idb.js');
navigator.locks.request('held', async () => {
  const db = await openDatabase('common');
  const first = db.transaction('s', 'readwrite');
  first.objectStore('s').add(self.document ? 'from the iframe' : 'from the worker');
  await done(first);
  const store = db.transaction('s', 'readwrite').objectStore('s');
  await done(store.add('never committed'));
  (self.parent ?? self).postMessage('holding');
  for (;;) await done(store.count());
});
