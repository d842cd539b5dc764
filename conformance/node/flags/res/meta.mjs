console.log(import.meta.resolve('./b.js', 'file:///a/').startsWith('file:///a/'));
