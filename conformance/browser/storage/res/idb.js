self.done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });
self.openDatabase = (name, version, upgrade) => {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => upgrade(request.result, request.transaction);
  return done(request);
};
self.attempt = (action) => {
  try {
    console.log(JSON.stringify(action()));
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
};
