import { posix, resolve } from 'node:path';
import {
  child,
  entryAt,
  FixbookError,
  itemsOf,
  type Json,
  type Located,
  locatedText,
  Problems,
  parseYaml,
  pathInside,
  readSourceFile,
  readYaml,
  suggest,
  toJson,
  validateLocated,
} from '../../sdk/index.js';
import { type ConflictFile, conflictFileSchema, type WrittenService } from './conflict-file-schema.js';
import { ConflictSource, portable } from './conflict-source.js';
import type { Part } from './formats/part.js';
import { findPart, listParts, noSuchPart, partsOf } from './parts.js';
import type { Conflict } from './schemas.js';

type Service = Conflict['services'][number];

export function readConflict(file: string, brain: string, root: string, tailBytes: number): Conflict {
  const problems = new Problems();
  const source = new ConflictSource(root, file, problems, tailBytes);
  const top = readYaml(file, readSourceFile(resolve(root, file)), problems);
  const written = top && (validateLocated(conflictFileSchema, top, problems, 'the conflict file') as ConflictFile);
  const contract = contractPath(brain, child(top, 'contract'));
  const parts = top && source.at(child(top, 'contract') ?? top, () => readParts(brain, contract));
  if (!top || !written || problems.hasErrors) throw refusal(file, problems, parts && listParts(contract, parts, false));

  const nodes = [...itemsOf(child(top, 'services')), ...itemsOf(child(top, 'consumers'))];
  const dependencies = dependenciesOf(nodes, source);
  const services = nodes.map((node, index) =>
    readService(node, index >= written.services.length, dependencies, source),
  );
  const { at = '', type, discovered_by, eval_output = '' } = written;
  const needsShape = services.some(({ has_payload }) => has_payload);
  if (parts && !findPart(parts, at, needsShape)) {
    const node = child(top, 'at') ?? child(top, 'contract') ?? top;
    source.fault(node, 'unknown-part', noSuchPart(contract, at), listParts(contract, parts, needsShape, at));
  }
  const eval_text = source.tailOf(child(top, 'eval_output'));
  if (problems.hasErrors) throw refusal(file, problems);
  const task_id = asWritten(child(top, 'task_id'));
  return { task_id, type, discovered_by, contract, at, eval: written.eval, eval_output, eval_text, services };
}

/** The last problem also says what the contract has, since whoever mends the file will need that next. */
function refusal(file: string, problems: Problems, contents = ''): FixbookError {
  const listed = problems.list();
  const last = listed.pop();
  return new FixbookError('bad-conflict', `${file} cannot be used as a conflict file.`, {
    hint: 'Mend it, and run again.',
    problems: last ? [...listed, { ...last, hint: `${last.hint} ${contents}`.trim() }] : [],
  });
}

/** Decision records write a contract's path as `brain/contracts/…`, and people copy it from there. */
function contractPath(brain: string, node: Located | undefined): string {
  const path = posix.normalize(portable(node));
  return entryAt(resolve(brain, path)) ? path : path.replace(/^brain\//, '');
}

/** A contract that is not there is no fault of the file: the playbook decides what follows. */
function readParts(brain: string, contract: string): Part[] | undefined {
  const path = pathInside(brain, contract);
  return entryAt(path)?.isFile() ? partsOf(brain, contract, readSourceFile(path)) : undefined;
}

/** `1.10` is a version, not the number 1.1. */
function asWritten(node: Located | undefined): string {
  return node ? (locatedText(node) ?? node.span.text.slice(node.span.start, node.span.end)) : '';
}

function dependenciesOf(nodes: readonly Located[], source: ConflictSource): Map<string, string[]> {
  const names = nodes.map((node) => asWritten(child(node, 'name')));
  const entries = nodes.map((node, index): [string, string[]] => {
    const name = names[index] ?? '';
    if (names.indexOf(name) < index)
      source.fault(child(node, 'name') ?? node, 'duplicate-service', `"${name}" is listed twice.`, 'Keep one of them.');
    const needed = itemsOf(child(node, 'depends_on'));
    for (const one of needed.filter((other) => !names.includes(asWritten(other)))) {
      const hint = `${suggest(asWritten(one), names)} Or list it under \`consumers\`.`;
      source.fault(one, 'unknown-service', `"${one.value}" is not among the services or consumers.`, hint);
    }
    return [name, needed.map(asWritten)];
  });
  return new Map(entries);
}

function reachedFrom(name: string, dependencies: ReadonlyMap<string, string[]>): Set<string> {
  const reached = new Set(dependencies.get(name));
  for (const one of reached) for (const next of dependencies.get(one) ?? []) reached.add(next);
  return reached;
}

function readService(node: Located, consumer: boolean, needs: Map<string, string[]>, source: ConflictSource): Service {
  const written = toJson(node) as WrittenService;
  const { name = '', assertion = '', logs = '', performance_note = '', improvement = '', stored_data } = written;
  const place = source.serviceFolder(node);
  const [inline, inFile] = [child(node, 'observed'), child(node, 'observed_file')];
  if (inline && inFile)
    source.fault(inFile, 'misplaced-key', `${name} has both "observed" and "observed_file".`, 'Keep one of them.');
  if (inline?.value === null)
    source.fault(inline, 'wrong-value', `The "observed" of ${name} is empty.`, 'Give the payload, or remove the key.');
  if (!inline && !inFile && !assertion && !consumer) {
    const hint = 'Give it `observed`, `observed_file` or `assertion`.';
    source.fault(child(node, 'name') ?? node, 'missing-key', `Nothing says what ${name} does.`, hint);
  }
  const fromFile = (path: Located): Json => parseYaml(readSourceFile(source.filePath(path)), portable(path)).data;
  return {
    name,
    consumer,
    version: asWritten(child(node, 'version')),
    ...place,
    production: written.production ?? false,
    has_payload: inline !== undefined || inFile !== undefined,
    observed: (inFile ? source.at(inFile, () => fromFile(inFile)) : written.observed) ?? null,
    assertion,
    logs,
    log_text: source.tailOf(child(node, 'logs')),
    cycle: [...reachedFrom(name, needs)].filter((other) => other !== name && reachedFrom(other, needs).has(name)),
    stored_data: stored_data === true ? 'records in its present shape' : stored_data || '',
    performance_note,
    improvement,
  };
}
