exports.attempt = (label, action) => {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.name, error.code, error.message);
  }
};
exports.short = (data) => require('crypto').hash('sha1', data).slice(0, 16);
