import { createHash } from 'node:crypto';
import { type Files, isMap, type JsonMap, Secrets } from '../../sdk/index.js';
import type { Experience } from './fact-schemas.js';
import { HarnessFile } from './harness-file.js';
import { countOf, keywordOf, linkOf, mapOf, textOf, textsOf } from './loose-values.js';

export type Memory = 'failures' | 'successes';

const open = (files: Files, memory: Memory): HarnessFile => new HarnessFile(files, `memory/procedural/${memory}.json`);

export function recall(files: Files, memory: Memory, id: string): Experience[] {
  const file = open(files, memory);
  return [...file.list(memory), ...file.list('entries')]
    .filter(isMap)
    .filter((entry) => textOf(entry.feature) === id || linkOf(entry) === id)
    .map(experienceOf);
}

/** The entry's id comes from the step, so a second go at that step finds it there. */
export function record(files: Files, memory: Memory, entry: JsonMap, stepKey: string): { id: string; path: string } {
  const file = open(files, memory);
  const key = memory in file.data && !('entries' in file.data) ? memory : 'entries';
  const id = uuidOf(`${stepKey}\n${textOf(entry.timestamp)}`);
  if (!file.list(key).some((other) => mapOf(other).id === id)) {
    file.update({ version: 3, entries: [] }, (json) => json.append([key], new Secrets().hideIn({ id, ...entry })));
  }
  return { id, path: file.path };
}

/** An entry of the memory or of a loop's history. */
export function experienceOf(entry: JsonMap): Experience {
  return {
    feature: textOf(entry.feature),
    attempt: countOf(entry.attempt),
    timestamp: textOf(entry.timestamp),
    approach: textOf(entry.approach ?? entry.description),
    result: keywordOf(entry.result),
    files: [entry.files, entry.filesModified, entry.filesCreated].flatMap(textsOf),
    errors: textsOf(entry.errors ?? entry.error),
    root_cause: textOf(entry.rootCause),
    prevention: textOf(entry.prevention),
    patterns: textsOf(entry.patterns),
  };
}

/** In the layout of version 4, which is what readers of these files expect. */
function uuidOf(seed: string): string {
  const hex = createHash('sha256').update(seed).digest('hex');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
