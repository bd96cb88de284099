import type { Json, JsonMap } from '../data/json.js';
import type { Span } from '../errors/problem.js';
import type { Value } from '../expressions/value.js';
import type { Condition } from '../rules/condition.js';
import type { Located } from '../source/located.js';
import type { Revisions } from './revisions.js';
import type { Say } from './say.js';

/** A name that a playbook wrote, and where, so that a wrong one can be pointed at. */
export interface Reference {
  readonly name: string;
  readonly span: Span;
}

export type Entries = Readonly<Record<string, Value>>;

/** A playbook with its overrides merged and its expressions parsed. */
export interface Playbook {
  readonly name: string;
  readonly file: string;
  readonly description: string;
  /** The merged source, in which each value knows the file that it came from. */
  readonly source: Located;
  /** What it extends, nearest first. */
  readonly bases: readonly Located[];
  readonly inputs: ReadonlyMap<string, Input>;
  readonly inputSchema: JsonMap;
  readonly schema: DeclaredTypes;
  readonly policy: ReadonlyMap<string, PolicyEntry>;
  readonly vars: Entries;
  readonly conditions: ReadonlyMap<string, Condition>;
  readonly templates: ReadonlyMap<string, Template>;
  readonly tables: ReadonlyMap<string, readonly TableRule[]>;
  readonly progress: Entries;
  /** The maps in its policy that take no new key from outside, however they are read. */
  readonly closedPolicy: readonly string[];
  readonly isInternal: boolean;
  /** When a run of it takes the work tree's lock, if it can write at all. */
  readonly lock: 'at_start' | 'on_write';
  /** Whose config, overrides and plugins a run of it has: those on disk, or those of the base of a change. */
  readonly policyFrom: 'files' | 'base';
  readonly start: Reference;
  readonly finally?: Reference;
  readonly phases: ReadonlyMap<string, Phase>;
  /** By `id`. Each step is one too, and so are an `if` and an inline `on_error`. */
  readonly states: ReadonlyMap<string, State>;
  readonly invariants: readonly Invariant[];
  /** What its states `do` and `call`. */
  readonly actions: readonly string[];
  readonly calls: readonly Reference[];
  /** The playbooks that it calls, by the names that it calls them. Filled in as they are loaded. */
  readonly callees: Map<string, Playbook>;
  /** The playbooks that it names in `policyOf()` or `outputs<>`, and those playbooks as they are loaded. */
  readonly consults: readonly Reference[];
  readonly consulted: Map<string, Playbook>;
  /** The parts of its policy that its expressions read, as dotted paths from `policy`. Filled in by the checker. */
  readonly policyReads: Set<string>;
  /** A built-in one that nothing overrides, which the build has checked. */
  readonly isAsShipped: boolean;
  /** Set by the loader on a copy: the built-in playbook that it replaces, as that is today. */
  original?: Located;
  /** Set by the loader on the playbook that it was asked for. */
  revisions?: Revisions<Playbook>;
}

export interface Input {
  readonly schema: JsonMap;
  readonly required: boolean;
  readonly positional: boolean;
  /** On the command line it names a file, or `-`, and the input is that file's text. */
  readonly fromFile: boolean;
}

/** The `schema` section as plain JSON Schema, with every name and short form written out. */
export interface DeclaredTypes {
  readonly policy: ReadonlyMap<string, JsonMap>;
  readonly vars: ReadonlyMap<string, JsonMap>;
  readonly outputs?: JsonMap;
  readonly uses: TypeUses;
}

/** What a playbook's types rest on. */
export interface TypeUses {
  /** Each use of a named type, and where that type is written. */
  readonly named: (Reference & { readonly definition: Located })[];
  /** The playbooks that are named in `outputs<>`. */
  readonly playbooks: Reference[];
  /** The files of types that were searched. */
  readonly files: Set<Located>;
}

export interface PolicyEntry {
  readonly value: Json;
  readonly comment?: string;
}

export interface Template {
  readonly params: readonly string[];
  readonly value: Value;
}

export interface TableRule extends Pick<Rule, 'name' | 'span' | 'when'> {
  readonly then: Entries;
  readonly append: Entries;
}

export interface Phase {
  readonly name: string;
  readonly description: string;
  readonly span: Span;
  readonly onError?: Reference;
}

export interface Effects {
  readonly set: Entries;
  readonly append: Entries;
  readonly say?: Say;
}

export interface Rule extends Effects {
  readonly name: string;
  readonly span: Span;
  readonly when?: Condition;
  /** The states that it skips, which then have no result. */
  readonly forgets?: readonly string[];
  readonly to: Reference;
}

export type Work =
  | { readonly kind: 'do'; readonly action: Reference; readonly with?: Value }
  | {
      readonly kind: 'call';
      readonly playbook: Reference;
      readonly with?: Value;
      readonly policy?: Value;
      readonly in?: Value;
      /** Where `isolate: true` is written. */
      readonly isolate?: Span;
    }
  | { readonly kind: 'table'; readonly table: Reference; readonly item?: Value; readonly matchesAll: boolean }
  | { readonly kind: 'approve' | 'ask'; readonly question: Value }
  | { readonly kind: 'branches'; readonly branches: readonly Branch[] }
  | {
      readonly kind: 'outcome';
      readonly outcome: string;
      readonly exit: number;
      readonly outputs?: Value;
      readonly document?: Value;
      /** The last of its steps, which gives its `result`. */
      readonly last?: string;
    }
  /** What is left of a state once its steps are done. Its result is that of the last. */
  | { readonly kind: 'steps'; readonly last: string }
  | { readonly kind: 'decide' };

export interface Each {
  readonly list: Value;
  readonly until?: Condition;
  readonly parallel?: Value;
}

export interface Retry {
  /** How many tries there are in all. */
  readonly times: Value;
  readonly until?: Condition;
  readonly feedback?: Value;
  /** Which failures of the work are tried again. Without it, none. */
  readonly errors?: Condition;
  /** When no try has met `until`, the last result stands and the job does not fail. */
  readonly goesOn: boolean;
}

/** Work, and how it is repeated: a state's own, or that of one of its branches. */
export interface Job {
  readonly name: string;
  readonly span: Span;
  readonly work: Work;
  readonly each?: Each;
  readonly retry?: Retry;
}

export interface Branch extends Job {
  readonly if?: Condition;
}

export interface State extends Job, Effects {
  /** What moves lead to. It is the name, except in a step that is copied for each way out of the state before it. */
  readonly id: string;
  readonly phase?: string;
  /** The state that this is a step of, or that it was made for. */
  readonly owner?: string;
  /** The states among whose `steps` it stands, outermost first. */
  readonly within: readonly string[];
  /** The states that invariants see begin here. One that has steps begins with the first of them. */
  readonly begins: readonly string[];
  readonly rules: readonly Rule[];
  readonly onError?: Reference;
}

export interface Invariant {
  readonly name: string;
  readonly span: Span;
  readonly before: readonly Reference[];
  readonly after: readonly Reference[];
  readonly require: readonly Reference[];
  readonly since: readonly Reference[];
  readonly assert?: Condition;
}

/** The name of the state that a move leads to. */
export function targetName({ states }: Playbook, { name: id }: Reference): string {
  return states.get(id)?.name ?? id;
}

/** A playbook and everything that it calls, each once. */
export function withCallees(playbook: Playbook): Playbook[] {
  const found = new Set([playbook]);
  for (const one of found) for (const callee of one.callees.values()) found.add(callee);
  return [...found];
}

/** A playbook and everything that it calls or reads the policy of, each once. */
export function withDependencies(playbook: Playbook): Playbook[] {
  const found = new Set([playbook]);
  for (const { callees, consulted } of found) {
    for (const other of [...callees.values(), ...consulted.values()]) found.add(other);
  }
  return [...found];
}

export function branchesOf({ work }: Job): readonly Branch[] {
  return work.kind === 'branches' ? work.branches : [];
}

/** A job with its branches. */
export function jobsOf(job: Job): Job[] {
  return [job, ...branchesOf(job)];
}

export function worksOf(states: Playbook['states']): Work[] {
  return [...states.values()].flatMap(jobsOf).map(({ work }) => work);
}

export function calleesOf(playbook: Playbook, job: Job): Playbook[] {
  return jobsOf(job).flatMap((one) => calleeOf(playbook, one) ?? []);
}

export function calleeOf(playbook: Playbook, { work }: Job): Playbook | undefined {
  return work.kind === 'call' ? playbook.callees.get(work.playbook.name) : undefined;
}
