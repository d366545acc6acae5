/** A pure function that keeps its last answer, since a scene is worked out at every pointer move. */
export function memoizeLast<Inputs extends unknown[], Output>(
  work: (...inputs: Inputs) => Output,
): (...inputs: Inputs) => Output {
  let last: { inputs: Inputs; output: Output } | undefined;
  return (...inputs) => {
    if (!last?.inputs.every((input, i) => input === inputs[i])) {
      last = { inputs, output: work(...inputs) };
    }
    return last.output;
  };
}
