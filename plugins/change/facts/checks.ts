import { basename } from 'node:path';
import { isAmong, type Json, matching, own } from '../../../sdk/index.js';
import type { Facts, Finding, Setting } from '../facts-schema.js';
import type { Edit } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { squeeze } from '../text/source-text.js';
import type { Traced } from '../watch/trace-checks.js';
import { addedLines } from './lines.js';
import { type Difference, differences } from './settings/differences.js';
import { markMoves } from './settings/moves.js';
import { outerConfig } from './settings/outer-config.js';
import { readSides } from './settings/read-sides.js';

/** An edit to a file that a check depends on. */
interface Change {
  readonly edit: Edit;
  /** Undefined where the check depends on only some keys. */
  readonly role: string | undefined;
  readonly first: Difference;
  readonly settings: readonly Difference[];
  readonly overrides: string;
}

/** A generated config can have any number, and they go into the journal. */
const MOST_SETTINGS = 500;
const WHOLE_FILE: Difference = {
  path: [],
  before: null,
  after: null,
  added: [],
  removed: [],
  moved: [],
  is_script: false,
  unheeded: [],
};

/** Why a check depends on the whole of a file, if it does. */
export function roleOf(path: string, terms: Terms, traced: Traced): string | undefined {
  const named = Object.entries(terms.check_files).find(([, globs]) => isAmong(path, globs));
  return named?.[0] ?? (traced.files.includes(path) ? 'script' : undefined);
}

export function checkFacts(
  edits: readonly Edit[],
  terms: Terms,
  traced: Traced,
  root: string,
): Pick<Facts, 'checks_changed' | 'check_settings'> {
  const changes = edits.flatMap((edit) => changeIn(edit, terms, traced, root) ?? []);
  // An outer config keeps what a nested one leaves out, so nothing moves between those.
  markMoves(changes.flatMap(({ settings, overrides }) => (overrides === '' ? settings : [])));
  return { checks_changed: changes.map(findingOf), check_settings: changes.flatMap(settingsOf) };
}

function changeIn(edit: Edit, terms: Terms, traced: Traced, root: string): Change | undefined {
  const { path, status } = edit;
  if (status === 'modified' && edit.before.text === edit.after.text) return undefined;
  const isWatched = watchedKeys(path, terms, traced);
  const role = isWatched ? undefined : roleOf(path, terms, traced);
  if (!isWatched && role === undefined) return undefined;

  const { before, after } = readSides(edit, terms);
  const changedFrom = (old: Json = null): Difference[] =>
    differences(old, after ?? null).filter((one) => isWatched?.(one.path.join('.')) ?? true);
  const found = changedFrom(before);
  if (found.length === 0 && (isWatched || (before !== undefined && after !== undefined))) return undefined;
  const change = { edit, role, first: found[0] ?? WHOLE_FILE, overrides: '' };
  if (after === undefined) return { ...change, settings: [] };
  // Nothing says which settings are new in a file that could not be read before.
  if (before === undefined) return { ...change, settings: [WHOLE_FILE] };
  const outer = status === 'added' ? outerConfig(root, path) : undefined;
  if (!outer) return { ...change, settings: found };
  const overridden = changedFrom(outer.value);
  return { ...change, settings: overridden.length > 0 ? overridden : [WHOLE_FILE], overrides: outer.path };
}

function findingOf({ edit, role, first }: Change): Finding {
  if (role === undefined) return edit.after.finding(locatorIn(edit)(first), first.path.join('.'));
  return edit.after.finding(edit.status === 'modified' ? (addedLines(edit)[0] ?? -1) : -1, role);
}

function settingsOf({ edit, role, settings, overrides }: Change): Setting[] {
  const lineOf = locatorIn(edit);
  return settings.slice(0, MOST_SETTINGS).map((one) => {
    const { path, ...values } = one;
    const key = path.join('.');
    return {
      ...edit.after.finding(lineOf(one), role ?? key),
      key,
      status: edit.status,
      overrides,
      ...values,
    };
  });
}

/** The test for the keys that a check depends on, where it depends on only some. */
function watchedKeys(path: string, terms: Terms, traced: Traced): ((key: string) => boolean) | undefined {
  const named = Object.entries(terms.check_keys).flatMap(([files, keys]) => (isAmong(path, [files]) ? keys : []));
  const globs = [...named, ...(own(traced.keys ?? {}, path) ?? [])].flatMap((key) => [key, `${key}.*`]);
  const run = [...(path === traced.manifest ? traced.scripts : []), ...(own(traced.elsewhere ?? {}, path) ?? [])];
  const scripts = run.map((name) => `${basename(path) === 'package.json' ? 'scripts' : 'tool.poe.tasks'}.${name}`);
  if (globs.length + scripts.length === 0) return undefined;
  // A key may hold a slash, at which a glob's star would stop.
  return (key) =>
    scripts.some((one) => `${key}.`.startsWith(`${one}.`)) || matching.glob(key.replaceAll('/', '_'), globs);
}

/** Finds, among the lines that a file gained, the one that best shows a setting. -1 for a setting that is gone. */
function locatorIn(edit: Edit): (setting: Difference) => number {
  const gained = edit.status === 'deleted' ? [] : addedLines(edit);
  const texts = gained.map((line) => squeeze(edit.after.lines[line] ?? ''));
  const holding = (...parts: string[]): number | undefined =>
    parts.includes('') ? undefined : gained[texts.findIndex((text) => parts.every((part) => text.includes(part)))];
  return ({ path, after, added, unheeded }) => {
    const [name = '', item = ''] = [path.at(-1), unheeded[0] ?? added[0]].map((text = '') => squeeze(text));
    return after === null ? -1 : (holding(name, item) ?? holding(item) ?? holding(name) ?? gained[0] ?? -1);
  };
}
