import { createHash } from 'node:crypto';
import { isMap, type JsonMap, Secrets } from '../../sdk/index.js';
import type { Experience } from './fact-schemas.js';
import { HarnessFile } from './harness-file.js';
import type { HarnessFolder } from './harness-folder.js';
import { countOf, keywordOf, linkOf, mapOf, textOf, textsOf } from './loose-values.js';
import { type Memory, readEntries, writeEntry } from './markdown-memory.js';

/** Where the oldest projects have each memory, in agent-memory.json. */
const OLDEST_LISTS = { failures: 'failedApproaches', successes: 'successfulApproaches' };
/** A session's loop has its own words. */
const RESULTS = new Map([
  ['success', 'passed'],
  ['failure', 'failed'],
]);

const open = (folder: HarnessFolder, memory: Memory): HarnessFile =>
  new HarnessFile(folder, `memory/procedural/${memory}.json`);

/** From every layout, since a project may be between two. */
export async function recall(folder: HarnessFolder, memory: Memory, id: string): Promise<Experience[]> {
  const isWanted = (entry: JsonMap): boolean =>
    // The harness files what it learns in a fix under the fix's id alone.
    [textOf(entry.feature), linkOf(entry), /^fix-(.+)-\d+$/.exec(textOf(entry.feature))?.[1]].includes(id);
  const file = open(folder, memory);
  const inJson = [...file.list(memory), ...file.list('entries')].filter(isMap).filter(isWanted).map(experienceOf);
  const inMarkdown = (await readEntries(folder, memory, isWanted)).map(experienceOf);
  const later = [...inJson, ...inMarkdown.sort((one, other) => one.timestamp.localeCompare(other.timestamp))];
  // The harness's migration copies these, and leaves the file.
  const oldest = new HarnessFile(folder, 'agent-memory.json')
    .list(OLDEST_LISTS[memory])
    .filter(isMap)
    .filter(isWanted)
    .map(experienceOf);
  return [...oldest.filter(({ approach }) => !later.some((entry) => entry.approach === approach)), ...later];
}

/** What the harness has learned from its user's corrections, and has not retired. */
export async function recallRules(folder: HarnessFolder): Promise<string[]> {
  const isActive = (rule: JsonMap): boolean => keywordOf(rule.active) !== 'false';
  const inJson = new HarnessFile(folder, 'memory/learned/rules.json').list('rules').filter(isMap).filter(isActive);
  return [...inJson, ...(await readEntries(folder, 'rules', isActive))]
    .map((rule) => textsOf([rule.approach ?? rule.title ?? null, rule.description ?? null]).join(': '))
    .filter((text) => text !== '');
}

/** The entry's UUID comes from the step, so a second go at that step finds it there. */
export function record(folder: HarnessFolder, memory: Memory, given: JsonMap, stepKey: string) {
  const id = uuidOf(`${stepKey}\n${textOf(given.timestamp)}`);
  const entry = new Secrets().hideIn(given) as JsonMap;
  if (folder.hasMarkdownMemory) return writeEntry(folder, memory, id, entry);
  const file = open(folder, memory);
  const key = memory in file.data && !('entries' in file.data) ? memory : 'entries';
  if (!file.list(key).some((other) => mapOf(other).id === id)) {
    file.update({ version: 3, entries: [] }, (json) => json.append([key], { id, ...entry }));
  }
  return { id, ...folder.report(file.path) };
}

/** An entry of the memory or of a loop's history. */
export function experienceOf(entry: JsonMap): Experience {
  return {
    feature: textOf(entry.feature),
    attempt: countOf(entry.attempt),
    timestamp: textOf(entry.timestamp),
    approach: textOf(entry.approach ?? entry.description),
    result: RESULTS.get(keywordOf(entry.result)) ?? keywordOf(entry.result),
    files: [entry.files, entry.filesModified, entry.filesCreated].flatMap(textsOf),
    errors: textsOf(entry.errors ?? entry.error),
    root_cause: textOf(entry.rootCause),
    prevention: textOf(entry.prevention),
    patterns: [entry.patterns, entry.lessons].flatMap(textsOf),
  };
}

/** In the layout of version 4, which is what readers of these files expect. */
function uuidOf(seed: string): string {
  const hex = createHash('sha256').update(seed).digest('hex');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
