// about: require refuses a module only until the import() that has read it has bound its imports
// order: fixed
(async () => {
  import('./res/plugin.mjs');
  for (let tick = 0; tick < 12; tick++) {
    try {
      console.log(tick, require('./res/shared.mjs').name);
    } catch (error) {
      console.log(tick, error.code);
    }
    await 0;
  }
})();
