import Dexie, { liveQuery } from 'dexie';
import { openDB } from 'idb';
import { del, entries, set, update } from 'idb-keyval';
import localforage from 'localforage';

const print = (value) => console.log(JSON.stringify(value));

async function main() {
  await Promise.all([set('a', 1), set('b', [2]), update('a', (count) => count + 1), del('b')]);
  print(await entries());

  const upgrade = (db) => db.createObjectStore('posts', { keyPath: 'id', autoIncrement: true }).createIndex('day', 'day');
  const blog = await openDB('blog', 1, { upgrade });
  const transaction = blog.transaction('posts', 'readwrite');
  await Promise.all([3, 1, 2].map((day) => transaction.store.add({ day })));
  for await (const cursor of transaction.store.index('day').iterate(IDBKeyRange.lowerBound(2))) cursor.update({ ...cursor.value, seen: true });
  await transaction.done;
  print(await blog.getAllFromIndex('posts', 'day'));

  let db = new Dexie('friends');
  db.version(1).stores({ friends: '++id, &name, age, *tags, [name+age]' });
  await db.friends.bulkAdd([{ name: 'Ada', age: 36, tags: ['x', 'y'] }, { name: 'alan', age: 41, tags: ['y'] }, { name: 'Grace', age: 85 }]);
  print(await db.friends.where('name').startsWithIgnoreCase('A').reverse().primaryKeys());
  print(await db.friends.where('tags').anyOf('x', 'y').distinct().or('age').above(80).count());
  await db.transaction('rw', db.friends, async () => {
    await db.friends.where({ name: 'Ada', age: 36 }).modify({ age: 0 });
    await db.friends.add({ name: 'Grace' });
  }).catch((error) => print(error.name));
  db.close();
  db = new Dexie('friends');
  db.version(2).stores({ friends: '++id, age' }).upgrade((upgrading) => upgrading.table('friends').toCollection().modify((friend) => void friend.age++));
  await new Promise((resolve) => {
    liveQuery(() => db.friends.orderBy('age').keys()).subscribe((ages) => {
      print(ages);
      if (ages.length === 3) setTimeout(() => db.friends.delete(2));
      else resolve();
    });
  });

  await localforage.setItem('blob', new Blob(['text'], { type: 'text/plain' }));
  await localforage.setItem('bytes', new Uint8Array([1, 2]));
  print([localforage.driver(), await localforage.keys(), await (await localforage.getItem('blob')).text()]);
  await localforage.dropInstance({ name: 'localforage' });
  print((await indexedDB.databases()).map(({ name, version }) => `${name} ${version}`));
}
main();
