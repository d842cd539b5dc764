console.log(require('node:path').basename(__filename));
