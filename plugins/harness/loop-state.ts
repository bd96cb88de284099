import { type Files, isMap, type JsonMap, Secrets } from '../../sdk/index.js';
import type { Loop } from './fact-schemas.js';
import { HarnessFile } from './harness-file.js';
import type { JsonText } from './json-text.js';
import { countOf, keywordOf, linkOf, mapOf, textOf, withoutSecrets } from './loose-values.js';
import { experienceOf } from './memory.js';

const STATE = 'loops/state.json';

export function readLoop(files: Files): Loop {
  const file = new HarnessFile(files, STATE);
  const record = file.data;
  return {
    feature: textOf(record.feature),
    type: keywordOf(record.type),
    status: keywordOf(record.status),
    linked_to: textOf(mapOf(record.linkedTo).featureName) || linkOf(record),
    attempt: countOf(record.attempt),
    max_attempts: countOf(record.maxAttempts),
    history: file.list('history').filter(isMap).map(experienceOf),
    record,
  };
}

export function saveLoop(files: Files, fields: JsonMap, remove: readonly string[], attempt?: JsonMap): string {
  const file = new HarnessFile(files, STATE);
  const last = mapOf(file.list('history').at(-1));
  const isNew = attempt && (last.attempt !== attempt.attempt || last.timestamp !== attempt.timestamp);
  file.update({}, (json) => {
    json.merge([], withoutSecrets(fields));
    for (const key of remove) json.remove([key]);
    if (isNew) json.append(['history'], new Secrets().hideIn(attempt));
    keepHistoryBehind(json, ['status', 'attempt']);
  });
  return file.path;
}

/** Other tools take the first `status` and `attempt` in the file, which must not be those of a history entry. */
function keepHistoryBehind(json: JsonText, keys: readonly string[]): void {
  const { history } = JSON.parse(json.text) as JsonMap;
  if (history === undefined || keys.every((key) => json.offsetOf([key]) < json.offsetOf(['history']))) return;
  json.remove(['history']);
  json.merge(['history'], history);
}
