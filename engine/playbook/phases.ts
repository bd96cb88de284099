import { basename, dirname, resolve } from 'node:path';
import { type Problems, positionOf } from '../errors/problem.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText, withEntries } from '../source/located.js';

/** What a phase may hold for the whole playbook, each with how deep its names lie. */
const SECTIONS: Readonly<Record<string, number>> = {
  policy: 1,
  types: 1,
  schema: 2,
  vars: 1,
  conditions: 1,
  templates: 1,
  tables: 1,
  states: 1,
  before: 1,
  after: 1,
  invariants: 1,
};

export const PHASE_SECTIONS = Object.keys(SECTIONS);

type ReadPhase = (file: string, reference: Located) => Located | undefined;

/**
 * Moves what the phases hold into the playbook's own sections, and notes its `phase` on each state. So an override
 * finds a name wherever it is written. Gives nothing when a phase's file cannot be read.
 */
export function hoistPhases(written: Located, read: ReadPhase, problems: Problems): Located | undefined {
  const phases = child(written, 'phases');
  if (!phases || entriesOf(phases).size === 0) return written;
  const whole = new Map(entriesOf(written));
  const left = new Map(entriesOf(phases));
  let isComplete = true;
  for (const [name, inline] of entriesOf(phases)) {
    const phase = withItsFiles(inline, read, problems);
    isComplete &&= phase !== undefined;
    if (!(phase?.value instanceof Map)) continue;
    const rest = new Map(entriesOf(phase));
    for (const [key, depth] of Object.entries(SECTIONS)) {
      const section = rest.get(key);
      // One of another shape stays, for the schema to report.
      if (!(section?.value instanceof Map)) continue;
      rest.delete(key);
      const tag = { value: name, span: keySpanOf(inline) };
      whole.set(key, joined(whole.get(key), key === 'states' ? tagged(section, tag) : section, depth, problems));
    }
    left.set(name, { ...phase, value: rest });
  }
  whole.set('phases', { ...phases, value: left });
  return isComplete ? { ...written, value: whole } : undefined;
}

function withItsFiles(phase: Located, read: ReadPhase, problems: Problems): Located | undefined {
  const named = child(phase, 'file');
  const paths = named ? (Array.isArray(named.value) ? itemsOf(named) : [named]) : [];
  // One of another shape stays, for the schema to report.
  if (paths.length === 0 || paths.some((path) => locatedText(path) === undefined)) return phase;
  const files = paths.flatMap((path) => fileAt(path, read, problems) ?? []);
  if (files.length < paths.length) return undefined;
  const keys = files.flatMap((file) => [...entriesOf(file)]).filter(([key]) => key !== '$schema');
  return keys.reduce(
    (all, [key, entry]) =>
      withEntries(all, { [key]: joined(child(all, key), entry, SECTIONS[key] ?? 0, problems, key) }),
    withEntries(phase, { file: undefined }),
  );
}

function fileAt(path: Located, read: ReadPhase, problems: Problems): Located | undefined {
  const inFile = read(resolve(dirname(path.span.file), String(path.value)), path);
  if (!inFile || (inFile.value instanceof Map && !child(inFile, 'file'))) return inFile;
  const hint = 'Give it "states", and leave "file" to the playbook.';
  problems.error(keySpanOf(child(inFile, 'file') ?? inFile), 'wrong-type', 'This is not the file of a phase.', hint);
  return undefined;
}

function tagged(states: Located, phase: Located): Located {
  const tag = (state: Located): Located => (state.value instanceof Map ? withEntries(state, { phase }) : state);
  return { ...states, value: new Map([...entriesOf(states)].map(([name, state]) => [name, tag(state)])) };
}

function joined(first: Located | undefined, second: Located, depth: number, problems: Problems, name = ''): Located {
  if (!first || (depth > 0 && first.value === null)) return second;
  if (depth === 0) {
    const earlier = keySpanOf(first);
    const message = `"${name}" is already written in line ${positionOf(earlier).line} of ${basename(earlier.file)}.`;
    problems.error(keySpanOf(second), 'duplicate-key', message, 'Phases share their names. Rename or remove one.');
    return first;
  }
  // The schema reports whichever is no map.
  if (!(first.value instanceof Map)) return first;
  if (!(second.value instanceof Map)) return second;
  const entries = new Map(entriesOf(first));
  for (const [key, entry] of entriesOf(second))
    entries.set(key, joined(entries.get(key), entry, depth - 1, problems, key));
  return { ...first, value: entries };
}
