exports.name = 'real cjs';
