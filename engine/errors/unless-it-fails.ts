/** For work whose failure needs no answer, whatever its cause. */
export function unlessItFails<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
