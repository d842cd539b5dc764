// about: a bound function and a proxy print as native code without a name
// order: fixed
function named() {}
console.log(String(named.bind()), String(new Proxy(named, {})));
