import { basename } from 'node:path';
import { type Problem, Problems, problemAt } from '../errors/problem.js';
import { type Playbook, withDependencies } from '../playbook/playbook.js';
import { builtInFolder } from '../playbook/playbook-folder.js';
import { changesOf } from '../playbook/revisions.js';
import { entriesOf, keySpanOf, type Located } from '../source/located.js';

type Check = (playbook: Playbook, problems: Problems) => void;

/** The playbook with only some of the changes, and the places of its problems. */
interface Trial {
  readonly playbook: Playbook | undefined;
  readonly places: ReadonlySet<string>;
}

const placeOf = ({ file, line, column, code }: Problem): string => `${file}:${line}:${column}:${code}`;

/**
 * A change in an override can show as a problem in what it inherits: it removes a var that is read there, or opens a
 * path that breaks an invariant. Bisecting the changes finds the one that brings the problem on, whatever its kind.
 */
export function blameOverrides(playbook: Playbook, problems: Problems, check: Check): void {
  const overrides = playbook.revisions?.overrides ?? [];
  if (overrides.length === 0) return;
  const changes = overrides.flatMap(changesOf);
  const trials = new Map<number, Trial>();
  const withFirst = (count: number): Trial => {
    const known = trials.get(count);
    if (known) return known;
    const found = new Problems();
    const trial = playbook.revisions?.without(new Set(changes.slice(count)), found);
    if (trial) check(trial, found);
    const result = { places: new Set(found.list().map(placeOf)), playbook: trial };
    trials.set(count, result);
    return result;
  };

  const mistyped = new Map<Located, Problem>();
  for (const problem of problems.list()) {
    const occurs = (count: number): boolean => withFirst(count).places.has(placeOf(problem));
    // Only a later override can be to blame for a problem in an override.
    let absent = changes.findLastIndex(({ span }) => span.file === problem.file) + 1;
    let present = changes.length;
    if (absent === present || occurs(absent) || !occurs(present)) continue;
    while (present - absent > 1) {
      const middle = Math.floor((absent + present) / 2);
      if (occurs(middle)) present = middle;
      else absent = middle;
    }
    const culprit = changes[absent];
    if (!culprit || !isInherited(problem.file, withFirst(absent).playbook)) continue;
    const { code, message, severity, file, line } = problem;
    const span = culprit.value === null ? keySpanOf(culprit) : culprit.span;
    const hint = `This change affects the inherited line ${line} of ${basename(file)}. ${problem.hint}`;
    const blamed = problemAt(span, code, message, hint, severity);
    // A value of the wrong type is one mistake, however many places read it.
    if (code === 'wrong-type' && !mistyped.has(culprit)) mistyped.set(culprit, blamed);
    problems.replace(problem, (code === 'wrong-type' && mistyped.get(culprit)) || blamed);
  }
}

/** Not so a file of types, or a prompt or a playbook that only the change brings in. Its mistakes are its own. */
function isInherited(file: string, before: Playbook | undefined): boolean {
  if (!before || builtInFolder.holds(file)) return true;
  const isFrom = (node: Located): boolean => node.span.file === file || [...entriesOf(node).values()].some(isFrom);
  return withDependencies(before).some(
    ({ source, bases, templates }) =>
      [source, ...bases].some(isFrom) || [...templates.values()].some(({ value }) => value.span.file === file),
  );
}
