export default {
  build: { sourcemap: true },
  oxc: { jsx: { importSource: 'preact' } },
};
