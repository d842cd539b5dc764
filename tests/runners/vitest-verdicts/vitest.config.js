export default {
  resolve: { alias: { '@': import.meta.dirname } },
  test: { globalSetup: './global-setup.js', setupFiles: './setup.js', env: { PREPARED: 'yes' } },
};
