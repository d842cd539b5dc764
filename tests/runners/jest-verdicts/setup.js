beforeEach(() => {
  globalThis.isSetUp = true;
});
