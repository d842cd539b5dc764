console.log(require('dual'));
import('dual').then((dual) => console.log(dual.default));
