module.exports = 'sync';
