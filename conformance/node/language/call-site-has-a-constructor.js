// about: A call site has a constructor named CallSite, which throws.
// order: fixed
Error.prepareStackTrace = (error, sites) => sites;
const [site] = new Error().stack;
const { constructor } = site;
console.log(constructor.name, site instanceof constructor, Object.keys(constructor.prototype));
for (const make of [() => new constructor(), () => constructor()]) {
  try {
    make();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
