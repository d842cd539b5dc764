exports.name = 'custom';
