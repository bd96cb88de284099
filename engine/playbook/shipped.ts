// A run reaches few of the playbooks that it could call, so a built-in one is built only when it is first used.
import { basename, dirname, relative, resolve } from 'node:path';
import { digestOf } from '../data/digest.js';
import type { Span } from '../errors/problem.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import { readPrebuilt } from '../prebuilt.js';
import { entriesOf, type Located } from '../source/located.js';
import type { Playbook, Reference } from './playbook.js';
import { builtInFolder } from './playbook-folder.js';
import { type Shelf, TYPE_FILES } from './shelf.js';

/** `path` leads from the playbook to the file that has it, when that is another. */
type Mention = { readonly name: string; readonly path?: string; readonly start: number; readonly end: number };

/** What is asked of every playbook that a run could reach. The build writes it for each that it has found sound. */
interface Summary extends Pick<Playbook, 'name' | 'lock' | 'policyFrom' | 'actions'> {
  readonly calls: readonly Mention[];
  readonly consults: readonly Mention[];
  readonly policyReads: readonly string[];
  /** The digest of each file of a phase, a template or types, by its path from the playbook. */
  readonly files: Readonly<Record<string, string>>;
}

const BUILT_ON_USE = [
  'description',
  'source',
  'inputs',
  'inputSchema',
  'schema',
  'policy',
  'closedPolicy',
  'vars',
  'conditions',
  'templates',
  'tables',
  'progress',
  'isInternal',
  'start',
  'finally',
  'phases',
  'states',
  'invariants',
] as const;

/** Its callers were checked against this text under this name. */
export function summaryKey({ file, text }: Pick<Span, 'file' | 'text'>): string {
  return digestOf(`${basename(file)}\n${text}`);
}

export function summaryOf(playbook: Playbook): Summary {
  const { name, file, lock, policyFrom, actions, calls, consults, policyReads, templates, source } = playbook;
  const pathOf = (span: Span): string => relative(dirname(file), span.file);
  const mention = ({ name, span }: Reference): Mention => ({
    name,
    ...(span.file !== file && { path: pathOf(span) }),
    start: span.start,
    end: span.end,
  });
  const spansIn = (node: Located): Span[] => [node.span, ...[...entriesOf(node).values()].flatMap(spansIn)];
  const spans = [
    ...spansIn(source),
    ...[...playbook.schema.uses.files].map(({ span }) => span),
    ...[...templates.values()].map(({ value }) => value.span),
  ];
  const others = [...new Map(spans.map((span) => [span.file, span])).values()].filter((span) => span.file !== file);
  return {
    name,
    lock,
    policyFrom,
    actions,
    calls: calls.map(mention),
    consults: consults.map(mention),
    policyReads: [...policyReads],
    files: Object.fromEntries(others.map((span) => [pathOf(span), digestOf(span.text)])),
  };
}

/** The playbook in this file, if that is a built-in one and as it shipped. */
export function asShipped(file: string, shelf: Shelf, build: () => Playbook): Playbook | undefined {
  if (!builtInFolder.holds(file)) return undefined;
  const text = shelf.read(file);
  const stored = readPrebuilt(summaryKey({ file, text }), 'checked');
  if (stored === undefined) return undefined;
  const { calls, consults, policyReads, files, ...plain }: Summary = JSON.parse(stored);
  // Of a file that cannot be read, building the playbook will say why, and where.
  const digestAt = (path: string) => unlessItFails(() => digestOf(shelf.read(resolve(dirname(file), path))));
  if (Object.entries(files).some(([path, digest]) => digestAt(path) !== digest)) return undefined;

  // A paused run may be resumed by a fixbook that must build this one from the shelf's record.
  shelf.find(TYPE_FILES, '');

  const reference = ({ name, path = basename(file), start, end }: Mention): Reference => {
    const writer = resolve(dirname(file), path);
    return { name, span: { file: writer, text: shelf.read(writer), start, end } };
  };
  const playbook: Omit<Playbook, (typeof BUILT_ON_USE)[number]> = {
    ...plain,
    file,
    bases: [],
    calls: calls.map(reference),
    callees: new Map(),
    consults: consults.map(reference),
    consulted: new Map(),
    policyReads: new Set(policyReads),
    isAsShipped: true,
  };
  let built: Playbook | undefined;
  for (const key of BUILT_ON_USE) {
    const get = (): unknown => {
      built ??= build();
      return built[key];
    };
    Object.defineProperty(playbook, key, { get, enumerable: true });
  }
  return playbook as Playbook;
}
