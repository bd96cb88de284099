// A run reaches few of the playbooks that it could call, so a built-in one is built only when it is first used.
import { basename, dirname, relative, resolve } from 'node:path';
import { digestOf } from '../data/digest.js';
import type { Span } from '../errors/problem.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import { readPrebuilt } from '../prebuilt.js';
import type { Playbook, Reference } from './playbook.js';
import { builtInFolder } from './playbook-folder.js';
import type { Shelf } from './shelf.js';

type Mention = { readonly name: string; readonly start: number; readonly end: number };

/** What is asked of every playbook that a run could reach. The build writes it for each that it has found sound. */
interface Summary extends Pick<Playbook, 'name' | 'lock' | 'actions'> {
  readonly calls: readonly Mention[];
  readonly consults: readonly Mention[];
  readonly policyReads: readonly string[];
  /** The digest of each template's file, by its path from the playbook. */
  readonly files: Readonly<Record<string, string>>;
}

const BUILT_ON_USE = [
  'description',
  'source',
  'inputs',
  'inputSchema',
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
  'states',
  'invariants',
] as const;

/** Its callers were checked against this text under this name. */
export function summaryKey({ file, text }: Pick<Span, 'file' | 'text'>): string {
  return digestOf(`${basename(file)}\n${text}`);
}

export function summaryOf({ name, file, lock, actions, calls, consults, policyReads, templates }: Playbook): Summary {
  const mention = ({ name, span: { start, end } }: Reference): Mention => ({ name, start, end });
  const others = [...templates.values()].map(({ value }) => value.span).filter((span) => span.file !== file);
  return {
    name,
    lock,
    actions,
    calls: calls.map(mention),
    consults: consults.map(mention),
    policyReads: [...policyReads],
    files: Object.fromEntries(others.map((span) => [relative(dirname(file), span.file), digestOf(span.text)])),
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

  const reference = ({ name, start, end }: Mention): Reference => ({ name, span: { file, text, start, end } });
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
