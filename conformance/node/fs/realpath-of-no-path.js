// about: `realpath` takes any value for its text, so a missing path is a missing file.
// order: fixed
require('node:fs').realpath(undefined, (error) => console.log(error.code, error.path.endsWith('/undefined')));
