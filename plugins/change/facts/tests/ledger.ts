import type { Form } from '../../../../sdk/index.js';
import type { Facts, Finding } from '../../facts-schema.js';
import type { Case, Suite } from './suite.js';
import type { Presumption } from './swaps.js';

/** What comparing the files of one edit has found so far. */
export class Ledger {
  readonly added: Finding[] = [];
  readonly edited: Finding[] = [];
  /** Tests that are not where they were, and tests that are new where they are. They may be the same. */
  readonly lost: Case[] = [];
  readonly found: Case[] = [];
  /** Renames that were taken to follow an earlier one in the source, which is yet to be asked. */
  readonly presumed: Presumption[] = [];
  readonly #gutted: Finding[] = [];

  include({ added, edited }: Pick<Ledger, 'added' | 'edited'>): void {
    this.added.push(...added);
    this.edited.push(...edited);
  }

  /** A test that seems gone may only be in what the parser could not read. */
  gut(old: Suite, fresh: Suite, test: Form, how: 'removed' | 'emptied'): void {
    this.edited.push(old.source.finding(test.line, 'changed'));
    if (!fresh.source.tree?.hasError) this.#gutted.push(old.source.finding(test.line, how));
  }

  facts(): Pick<Facts, 'tests_added' | 'tests_edited' | 'tests_gutted'> {
    // Where a test was changed, what took its place is no further news.
    const changed = new Set(this.edited.filter(({ name }) => name === 'changed').map(({ file }) => file));
    const edited = this.edited.filter(({ name, file }) => name === 'changed' || !changed.has(file));
    return { tests_added: inOrder(this.added), tests_edited: inOrder(edited), tests_gutted: inOrder(this.#gutted) };
  }
}

function inOrder(findings: readonly Finding[]): Finding[] {
  const distinct = new Map(findings.map((finding) => [`${finding.line} ${finding.file}`, finding]));
  return [...distinct.values()].sort((a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line);
}
