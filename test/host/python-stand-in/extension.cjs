const { Uri } = require('vscode');

/** `selections` is the test's own: the interpreter for each file's path, or an error to throw. */
exports.activate = () => {
  const selections = new Map();
  return {
    selections,
    ready: Promise.resolve(),
    environments: {
      getActiveEnvironmentPath({ fsPath }) {
        const path = selections.get(fsPath) ?? 'python';
        if (path instanceof Error) throw path;
        return { id: path, path };
      },
      resolveEnvironment: async ({ id, path }) =>
        path === 'python' ? undefined : { id, path, executable: { uri: Uri.file(path) } },
    },
  };
};
