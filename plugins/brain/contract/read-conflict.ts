import { posix, resolve } from 'node:path';
import {
  type ActionContext,
  disk,
  documents,
  Files,
  FixbookError,
  type Json,
  type Problem,
  wording,
} from '../../../sdk/index.js';
import { type ConflictFile, conflictFileSchema, type WrittenService } from './conflict-file-schema.js';
import { ConflictSource, faultAt, portable } from './conflict-source.js';
import type { Part } from './formats/part.js';
import { findPart, listParts, noSuchPart, partsOf } from './parts.js';
import type { Conflict } from './schemas.js';

type Service = Conflict['services'][number];

const STRICT = { strict: true };

export async function readConflict(
  file: string,
  brain: string,
  context: ActionContext,
  tailBytes: number,
): Promise<Conflict> {
  const source = new ConflictSource(context, file, tailBytes);
  const text = disk.readText(resolve(context.root, file), STRICT);
  const { top, problems } = documents.YamlValue.read(file, text, conflictFileSchema, 'the conflict file');
  const contract = contractPath(brain, top?.get('contract'));
  const parts = top && (await readParts(brain, contract).catch(faultAt(top.get('contract') ?? top)));
  if (!top || problems().length > 0) throw refusal(file, problems(), parts && listParts(contract, parts, false));
  const written = top.json as ConflictFile;

  const nodes = ['services', 'consumers'].flatMap((key) => top.get(key)?.items ?? []);
  const dependencies = dependenciesOf(nodes);
  const services = nodes.map((node, index) =>
    readService(node, index >= written.services.length, dependencies, source),
  );
  const { at = '', type, discovered_by, eval_output = '' } = written;
  const needsShape = services.some(({ has_payload }) => has_payload) || nodes.some((node) => node.get('observe'));
  if (parts && !findPart(parts, at, needsShape)) {
    const node = top.get('at') ?? top.get('contract') ?? top;
    node.fault('unknown-part', noSuchPart(contract, at), listParts(contract, parts, needsShape, at));
  }
  const eval_text = source.tailOf(top.get('eval_output'));
  if (problems().length > 0) throw refusal(file, problems());
  const task_id = top.get('task_id')?.text ?? '';
  return { task_id, type, discovered_by, contract, at, eval: written.eval, eval_output, eval_text, services };
}

/** The last problem also says what the contract has, since whoever mends the file will need that next. */
function refusal(file: string, listed: Problem[], contents = ''): FixbookError {
  const last = listed.pop();
  return new FixbookError('bad-conflict', `${file} cannot be used as a conflict file.`, {
    hint: 'Mend it, and run again.',
    problems: last ? [...listed, { ...last, hint: `${last.hint} ${contents}`.trim() }] : [],
  });
}

/** Decision records write a contract's path as `brain/contracts/…`, and people copy it from there. */
function contractPath(brain: string, node: documents.YamlValue | undefined): string {
  const path = posix.normalize(portable(node));
  return disk.entryAt(resolve(brain, path)) ? path : path.replace(/^brain\//, '');
}

/** A contract that is not there is no fault of the file: the playbook decides what follows. */
async function readParts(brain: string, contract: string): Promise<Part[] | undefined> {
  const path = new Files(brain).resolve(contract);
  return disk.entryAt(path)?.isFile() ? partsOf(brain, contract, disk.readText(path, STRICT)) : undefined;
}

function dependenciesOf(nodes: readonly documents.YamlValue[]): Map<string, string[]> {
  const names = nodes.map((node) => node.get('name')?.text ?? '');
  const entries = nodes.map((node, index): [string, string[]] => {
    const name = names[index] ?? '';
    if (names.indexOf(name) < index)
      (node.get('name') ?? node).fault('duplicate-service', `"${name}" is listed twice.`, 'Keep one of them.');
    const needed = node.get('depends_on')?.items ?? [];
    for (const one of needed.filter((other) => !names.includes(other.text))) {
      const hint = `${wording.suggest(one.text, names)} Or list it under \`consumers\`.`;
      one.fault('unknown-service', `"${one.text}" is not among the services or consumers.`, hint);
    }
    return [name, needed.map(({ text }) => text)];
  });
  return new Map(entries);
}

function reachedFrom(name: string, dependencies: ReadonlyMap<string, string[]>): Set<string> {
  const reached = new Set(dependencies.get(name));
  for (const one of reached) for (const next of dependencies.get(one) ?? []) reached.add(next);
  return reached;
}

function readService(
  node: documents.YamlValue,
  consumer: boolean,
  needs: Map<string, string[]>,
  source: ConflictSource,
): Service {
  const written = node.json as WrittenService;
  const { name = '', assertion = '', logs = '', performance_note = '', improvement = '', stored_data } = written;
  const place = source.serviceFolder(node);
  const [inline, inFile] = [node.get('observed'), node.get('observed_file')];
  if (inline && inFile)
    inFile.fault('misplaced-key', `${name} has both "observed" and "observed_file".`, 'Keep one of them.');
  if (inline?.json === null)
    inline.fault('wrong-value', `The "observed" of ${name} is empty.`, 'Give the payload, or remove the key.');
  if (!written.observe)
    node.get('observe_read_only')?.fault('misplaced-key', `${name} has no "observe".`, 'Add it, or remove this key.');
  if (!inline && !inFile && !written.observe && !assertion && !consumer) {
    const hint = 'Give it `observe`, `observed`, `observed_file` or `assertion`.';
    (node.get('name') ?? node).fault('missing-key', `Nothing says what ${name} does.`, hint);
  }
  const fromFile = (path: documents.YamlValue): Json =>
    documents.parseYaml(disk.readText(source.filePath(path), STRICT), portable(path));
  return {
    name,
    consumer,
    version: node.get('version')?.text ?? '',
    ...place,
    production: written.production ?? false,
    has_payload: inline !== undefined || inFile !== undefined,
    observed: (inFile ? source.at(inFile, () => fromFile(inFile)) : written.observed) ?? null,
    assertion,
    logs,
    log_text: source.tailOf(node.get('logs')),
    cycle: [...reachedFrom(name, needs)].filter((other) => other !== name && reachedFrom(other, needs).has(name)),
    stored_data: stored_data === true ? 'records in its present shape' : stored_data || '',
    performance_note,
    improvement,
  };
}
