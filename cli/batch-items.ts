// Turns `--each` and `--items` into the items of a batch.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { preview } from '../engine/data/cut-text.js';
import { isMap, type Json, type JsonMap } from '../engine/data/json.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { suggest } from '../engine/errors/suggest.js';
import { asText, truncate } from '../engine/expressions/text-functions.js';
import type { Playbook } from '../engine/playbook/playbook.js';
import { violationsOf } from '../engine/schema/validate.js';
import type { Item } from '../runtime/batch/schemas.js';
import { isUrl, withoutCredentials } from '../runtime/batch/workspace/remote-url.js';
import { splitAssignment } from '../runtime/project/policy-overrides.js';
import { openFindingsIn } from './findings-as-items.js';
import { flagNameOf, type GivenInputs, inputsFrom, isRepeatable, readArgumentFile } from './playbook-flags.js';

const MOST_ITEMS = 10_000;
const LONGEST_LABEL = 60;
const OF_THE_REPOSITORY = ['repo', 'ref'];

/** Inputs, perhaps with a `repo` and a `ref`. */
interface Entry {
  readonly fields: JsonMap;
  /** Where it was written, for an error. */
  readonly place: string;
}

type Unlabelled = Omit<Item, 'number' | 'label'>;

export async function itemsFrom(
  playbook: Playbook,
  given: GivenInputs,
  each: readonly string[],
  file: string | undefined,
): Promise<Item[]> {
  if (each.length === 0 && file === undefined) {
    const example = flagNameOf([...playbook.inputs.keys()][0] ?? 'repo');
    throw new FixbookError('bad-usage', 'fanout needs its items.', {
      hint: `Give --each ${example}=a,b,c or --items FILE.`,
    });
  }
  const common = await inputsFrom(playbook, given);
  let entries = file === undefined ? [{ fields: {}, place: '--each' }] : await readEntries(file, playbook, given.root);
  for (const assignment of each) {
    const values = await valuesOf(assignment, playbook, given.root);
    refuseTooMany(entries.length * values.length);
    entries = entries.flatMap(({ fields, place }) =>
      values.map((value) => ({ fields: { ...fields, ...value }, place })),
    );
  }
  refuseTooMany(entries.length);
  const refs = new Map<string | null, string | null>();
  const items = entries.map((entry) => {
    const item = itemOf(entry, common, playbook, given.root);
    if (refs.has(item.repo) && refs.get(item.repo) !== item.ref)
      throw mistake(
        entry,
        'Items of one repository land on one branch, so they need the same "ref".',
        'Make a batch for each.',
      );
    refs.set(item.repo, item.ref);
    return item;
  });
  const identityOf = ({ repo, inputs }: Unlabelled): string => JSON.stringify([repo, Object.entries(inputs).sort()]);
  return labelled([...new Map(items.map((item) => [identityOf(item), item])).values()], playbook);
}

async function valuesOf(assignment: string, playbook: Playbook, root: string): Promise<JsonMap[]> {
  const [key, text] = splitAssignment(assignment, '--each');
  const values = text.split(/[,\n]/).flatMap((value) => value.trim() || []);
  const input = [...playbook.inputs].find(([name]) => flagNameOf(name) === flagNameOf(key))?.[1];
  if (!input && key !== 'repo') {
    const hint = suggest(flagNameOf(key), [...[...playbook.inputs.keys()].map(flagNameOf), 'repo']);
    throw new FixbookError('bad-usage', `${playbook.name} has no input "${key}".`, { hint });
  }
  if (values.length === 0)
    throw new FixbookError('bad-usage', `--each ${assignment} has no values.`, { hint: `Write --each ${key}=a,b,c.` });
  const read = (value: string): Promise<JsonMap> | JsonMap =>
    input
      ? inputsFrom(playbook, {
          flags: { [flagNameOf(key)]: isRepeatable(input) ? [value] : value },
          positionals: [],
          root,
        })
      : { repo: value };
  return Promise.all(values.map(read));
}

async function readEntries(file: string, playbook: Playbook, root: string): Promise<Entry[]> {
  const name = file === '-' ? 'stdin' : file;
  const text = await readArgumentFile(file, root);
  const findings = playbook.inputs.has('finding_id') ? openFindingsIn(text, name) : null;
  if (findings) return findings.map((id) => ({ fields: { finding_id: id }, place: `${name}, finding ${preview(id)}` }));
  const hint = 'Write one JSON object on each line, such as {"finding_id": "F-001"}.';
  const parse = (json: string, place: string): Json => {
    try {
      return JSON.parse(json);
    } catch (error) {
      throw mistake({ place }, `This is not JSON: ${(error as Error).message}.`, hint);
    }
  };
  // What `jq` gives without `-c '.[]'`.
  const list = /^\s*\[\s*[{\]]/.test(text) ? (parse(text, name) as Json[]) : undefined;
  const values = list
    ? list.map((fields, index) => ({ fields, place: `${name}, item ${index + 1}` }))
    : text.split(/\r\n?|\n/).flatMap((line, index) => {
        const place = `${name}:${index + 1}`;
        return line.trim() ? { fields: parse(line.trim(), place), place } : [];
      });
  if (values.length === 0) throw mistake({ place: name }, 'It has no items.', hint);
  return values.map(({ fields, place }) => {
    if (isMap(fields)) return { fields, place };
    throw mistake({ place }, `An item is an object, not ${preview(fields)}.`, hint);
  });
}

function itemOf(entry: Entry, common: JsonMap, playbook: Playbook, root: string): Unlabelled {
  const nameOf = (key: string): string => [...playbook.inputs.keys()].find((name) => flagNameOf(name) === key) ?? key;
  const own = Object.entries(entry.fields).filter(
    ([key]) => playbook.inputs.has(key) || !OF_THE_REPOSITORY.includes(key),
  );
  const inputs = { ...common, ...Object.fromEntries(own.map(([key, value]) => [nameOf(key), value])) };
  const [violation] = violationsOf(playbook.inputSchema, structuredClone(inputs), 'the item');
  if (violation) throw mistake(entry, violation.message, violation.hint);
  const [repo = null, ref = null] = OF_THE_REPOSITORY.map((key) => {
    const value = entry.fields[key] ?? null;
    if (value === null || (typeof value === 'string' && value.trim())) return value;
    throw mistake(entry, `"${key}" must be text, not ${preview(value)}.`, 'Correct it, or leave it out.');
  });
  return { repo: repo === null ? null : located(repo, entry, root), ref, inputs };
}

/** One name for each repository, however it was spelled. The project itself has none. */
function located(repo: string, entry: Entry, root: string): string | null {
  if (isUrl(repo)) {
    if (withoutCredentials(repo) === repo) return repo;
    throw mistake(
      entry,
      'The "repo" has credentials in it, which would be journalled.',
      'Leave them to a git credential helper.',
    );
  }
  const path = resolve(root, repo.replace(/^~(?=\/)/, homedir()));
  if (!existsSync(path)) throw mistake(entry, `There is no folder ${path}.`, 'Give "repo" a path or a URL.');
  return realpathSync(path) === root ? null : realpathSync(path);
}

/** A label has what differs between the items. */
function labelled(items: readonly Unlabelled[], playbook: Playbook): Item[] {
  const partsOf = ({ repo, inputs }: Unlabelled): string[] => [
    repo === null ? '' : basename(repo, '.git'),
    ...[...playbook.inputs.keys()].map((name) => [inputs[name] ?? []].flat().map(asText).join('+')),
  ];
  const [first = [], ...others] = items.map(partsOf);
  const differs = first.map((part, index) => others.length === 0 || others.some((parts) => parts[index] !== part));
  const seen = new Set<string>();
  return items.map((item, index) => {
    const words = partsOf(item).filter((_, position) => differs[position]);
    const name = truncate(words.join(' ').replace(/\s+/g, ' ').trim(), LONGEST_LABEL) || playbook.name;
    const label = seen.has(name) ? `${name} #${index + 1}` : name;
    seen.add(name);
    return { number: index + 1, label, ...item };
  });
}

function refuseTooMany(count: number): void {
  if (count > MOST_ITEMS)
    throw new FixbookError('too-large', `That is ${count} items, and a batch takes ${MOST_ITEMS}.`, {
      hint: 'Split it.',
    });
}

function mistake({ place }: Pick<Entry, 'place'>, message: string, hint: string): FixbookError {
  return new FixbookError('bad-input', `${place}: ${message}`, { hint });
}
