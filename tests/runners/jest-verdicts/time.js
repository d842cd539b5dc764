const { stat } = require('node:fs/promises');

exports.sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
exports.isReadInTime = () => Promise.race([stat('.').then(() => true), exports.sleep(5)]);
