// tsx hands exports out through getters, which the engine's loops would call for every word.
const { join } = require('node:path');

const ENGINE = join(__dirname, '../../src/engine/');
const load = require.extensions['.ts'];

require.extensions['.ts'] = (module, file) => {
  load(module, file);
  if (file.startsWith(ENGINE)) module.exports = { __esModule: true, ...module.exports };
};
