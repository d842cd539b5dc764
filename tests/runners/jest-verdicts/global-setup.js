module.exports = async () => {
  process.env.PREPARED = 'yes';
};
