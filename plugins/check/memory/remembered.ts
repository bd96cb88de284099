// Measurements that outlast their run. They are a cache: one that cannot be read is as good as none.
import { hash } from 'node:crypto';
import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type ActionContext, disk, isMap, type Json, jsonIn, Secrets, setup } from '../../../sdk/index.js';
import { CACHE_FOLDER } from '../measure/run-job.js';
import { loadRecord, saveRecord, type TestRecord } from '../measure/test-record.js';
import { knownTo } from '../sources.js';
import { installedIn } from './installed.js';

const MOST_KEPT = 20;

interface Key {
  readonly key: unknown;
  readonly files?: readonly string[];
}

interface Remembered {
  readonly measurement: Json;
  readonly records: TestRecord[];
}

const folderOf = ({ storeDirectory }: ActionContext): string => join(storeDirectory, CACHE_FOLDER, 'measurements');

function fileFor({ key, files = [] }: Key, context: ActionContext): string {
  const { root, git } = context;
  const fixbook = setup.textOf(disk.packagePath('package.json'));
  const texts = files.map((path) => [path, setup.textOf(resolve(root, path))]);
  const terms = [key, texts, relative(git.top, root), knownTo(context).config, installedIn(context), fixbook];
  return join(folderOf(context), `${hash('sha1', JSON.stringify(terms))}.json`);
}

export function remember(key: Key, measurement: unknown, ids: readonly string[], context: ActionContext): void {
  const text = JSON.stringify({ measurement, records: ids.map((id) => loadRecord(context, id)) });
  // A message with a secret hidden in it would no longer be the same error.
  if (new Secrets().hide(text) !== text) return;
  disk.replaceFile(fileFor(key, context), text);
  const files = readdirSync(folderOf(context)).map((name) => join(folderOf(context), name));
  const usedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  for (const file of files.sort((one, other) => usedAt(other) - usedAt(one)).slice(MOST_KEPT))
    rmSync(file, { force: true });
}

export function recall(key: Key, context: ActionContext): { measurement: Json; test_records: string[] } {
  const file = fileFor(key, context);
  const stored: unknown = jsonIn(setup.textOf(file));
  if (!isRemembered(stored)) return { measurement: null, test_records: [] };
  utimesSync(file, new Date(), new Date());
  return { measurement: stored.measurement, test_records: stored.records.map((one) => saveRecord(context, one)) };
}

const isRemembered = (value: unknown): value is Remembered => isMap(value) && Array.isArray(value.records);
