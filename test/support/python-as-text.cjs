// What the bundler does for the product.
require.extensions['.py'] = (module, path) => {
  module.exports = process.getBuiltinModule('node:fs').readFileSync(path, 'utf8');
};
