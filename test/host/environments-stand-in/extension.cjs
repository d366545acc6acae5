/** `selections` is the test's own: the interpreter for each file's path, or an error to throw. */
exports.activate = () => {
  const selections = new Map();
  return {
    selections,
    async getEnvironment({ fsPath }) {
      const executable = selections.get(fsPath);
      if (executable instanceof Error) throw executable;
      return executable && { execInfo: { run: { executable } } };
    },
  };
};
