import { join } from 'node:path';
import { type ActionContext, disk, isMap, type JsonMap, parsing, Secrets } from '../../sdk/index.js';
import { folderFor } from './catalogue.js';
import type { Loop } from './fact-schemas.js';
import { HarnessFile } from './harness-file.js';
import { HarnessFolder } from './harness-folder.js';
import type { JsonText } from './json-text.js';
import { countOf, keywordOf, linkOf, mapOf, textOf, withoutSecrets } from './loose-values.js';
import { experienceOf } from './memory.js';

/** The one loop of a project that has no sessions. */
const SHARED = 'loops/state.json';
const OLDEST = 'loop-state.json';
/** Where the harness moves an unfinished loop when it clears a session away. */
const RESCUED = 'sessions/.recovery/loop-state.json';
const OWN_SESSION = 'sessions/fixbook-';
const SESSION_VERSION = 9;

export interface LoopUpdate {
  readonly fields: JsonMap;
  readonly remove: readonly string[];
  readonly attempt?: JsonMap;
}

/** Every loop, the latest first. A broken one is passed over only where it may be another session's. */
function loopFiles(folder: HarnessFolder): HarnessFile[] {
  const ofSessions = folder.namesIn('sessions').map((session) => `sessions/${session}/loop-state.json`);
  const changed = (file: HarnessFile): number =>
    file.name === RESCUED ? 0 : (folder.files.stat(file.path)?.mtimeMs ?? 0);
  return [SHARED, OLDEST, ...ofSessions]
    .filter((name) => folder.has(name))
    .flatMap((name) => {
      const open = (): HarnessFile => new HarnessFile(folder, name);
      const mayBeOurs = name.startsWith(OWN_SESSION) || (name === SHARED && !folder.hasSessions);
      return mayBeOurs ? open() : (parsing.unlessItFails(open) ?? []);
    })
    .sort((one, other) => changed(other) - changed(one));
}

export const readLoops = (folder: HarnessFolder): Loop[] => loopFiles(folder).map(loopIn);

/** The loop of a feature or fix. Failing that, the one that a new loop would replace. */
export function readLoop(folder: HarnessFolder, id: string | undefined): Loop {
  if (!id) return loopIn(latestOwn(folder));
  return loopIn(loopFiles(folder).find(({ data }) => data.feature === id) ?? placeOfNew(folder, id));
}

/** For a caller that names no loop, which is never given another session's. */
const latestOwn = (folder: HarnessFolder): HarnessFile =>
  loopFiles(folder).find(({ name }) => name.startsWith(OWN_SESSION)) ?? new HarnessFile(folder, SHARED);

const placeOfNew = (folder: HarnessFolder, id: string): HarnessFile =>
  new HarnessFile(folder, folder.hasSessions ? `${OWN_SESSION}${encodeURIComponent(id)}/loop-state.json` : SHARED);

function loopIn(file: HarnessFile): Loop {
  const record = file.data;
  return {
    feature: textOf(record.feature),
    type: keywordOf(record.type),
    status: keywordOf(record.status),
    linked_to: textOf(mapOf(record.linkedTo).featureName) || linkOf(record),
    attempt: countOf(record.attempt),
    max_attempts: countOf(record.maxAttempts),
    run: textOf(record.fixbookRun),
    history: file.list('history').filter(isMap).map(experienceOf),
    record,
  };
}

/** Updates the loop that `fields.feature` names, which is this run's from then on. */
export function saveLoop(context: ActionContext, update: LoopUpdate): string {
  const id = idOfRunsLoop(context, textOf(update.fields.feature));
  const folder = folderFor(HarnessFolder.both(context), id);
  const found = loopFiles(folder).find(({ data }) => data.feature === id);
  const isRescued = found?.name === RESCUED;
  const file = found && !isRescued ? found : id ? placeOfNew(folder, id) : latestOwn(folder);

  const { fields, remove, attempt } = file.name.startsWith('sessions/') ? forSession(update) : update;
  const last = mapOf((found ?? file).list('history').at(-1));
  const isNew = attempt && (last.attempt !== attempt.attempt || last.timestamp !== attempt.timestamp);
  file.update(found?.data ?? {}, (json) => {
    json.merge([], { ...withoutSecrets(fields), ...(id && { fixbookRun: context.runId }) });
    for (const key of remove) json.remove([key]);
    if (isNew) json.append(['history'], new Secrets().hideIn(attempt));
    keepHistoryBehind(json, ['status', 'attempt']);
  });
  if (file.name.startsWith(OWN_SESSION) && !folder.isOwn) keepSessionAlive(file, context);
  if (isRescued) clearRecovery(folder, id);
  return folder.report(file.path).path;
}

/** The run keeps the note, since another run may take the same loop over while this one is paused. */
function idOfRunsLoop({ runDirectory }: ActionContext, named: string): string {
  const note = join(runDirectory, 'harness-loop');
  if (named) disk.replaceFile(note, named);
  return named || (disk.isFile(note) ? disk.readText(note) : '');
}

/** A session's loop has other words for a result, and its `verification` holds results in place of commands. */
function forSession({ fields: { verification, ...fields }, remove, attempt }: LoopUpdate): LoopUpdate {
  const words: JsonMap = { passed: 'success', failed: 'failure' };
  const reworded = (entry: JsonMap): JsonMap =>
    'result' in entry ? { ...entry, result: words[textOf(entry.result)] ?? textOf(entry.result) } : entry;
  if ('version' in fields) fields.version = SESSION_VERSION;
  if (Array.isArray(fields.history)) fields.history = fields.history.map((entry) => reworded(mapOf(entry)));
  if (verification !== undefined) fields.verification = {};
  if (attempt?.verificationResults) fields.verification = attempt.verificationResults;
  return { fields, remove, attempt: attempt && reworded(attempt) };
}

/** The harness clears a session away unless it names a transcript that has changed within a day. */
function keepSessionAlive({ folder, name }: HarnessFile, { runDirectory }: ActionContext): void {
  const session = name.split('/')[1] ?? '';
  new HarnessFile(folder, `sessions/${session}/session.json`).update({ id: session }, (json) =>
    json.merge([], { transcriptPath: join(runDirectory, 'journal.jsonl') }),
  );
}

/** Otherwise the harness would go on announcing an interruption that has been taken up. */
function clearRecovery(folder: HarnessFolder, id: string): void {
  const marker = parsing.unlessItFails(() => new HarnessFile(folder, 'sessions/.recovery/interrupted.json'));
  if (marker?.data.feature === id) folder.files.remove(marker.path);
  folder.files.remove(folder.pathOf(RESCUED));
}

/** Other tools take the first `status` and `attempt` in the file, which must not be those of a history entry. */
function keepHistoryBehind(json: JsonText, keys: readonly string[]): void {
  const { history } = JSON.parse(json.text) as JsonMap;
  if (history === undefined || keys.every((key) => json.offsetOf([key]) < json.offsetOf(['history']))) return;
  json.remove(['history']);
  json.merge(['history'], history);
}
