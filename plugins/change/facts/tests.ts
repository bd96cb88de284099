import { basename } from 'node:path';
import { isAmong } from '../../../sdk/index.js';
import type { Facts } from '../facts-schema.js';
import type { Edit } from '../read-edits.js';
import type { ProjectReader } from '../read-project.js';
import type { Terms } from '../terms-schema.js';
import type { SourceText } from '../text/source-text.js';
import { compareByPatterns } from './tests/by-patterns.js';
import { Comparison } from './tests/comparison.js';
import { compareData, isData, isSnapshot } from './tests/data-files.js';
import { Ledger } from './tests/ledger.js';
import { followMoves } from './tests/moves.js';
import { Suite } from './tests/suite.js';
import { swapsAmong } from './tests/swaps.js';

type TestFacts = Pick<Facts, 'tests_added' | 'tests_edited' | 'tests_gutted' | 'tests_deleted'>;

/** Folders in which test runners look for nothing. */
const PASSED_OVER = /(?:^|\/)(?:\.[^./][^/]*|_[^_/][^/]*|testdata|fixtures|node_modules)\//;

/** `all` is needed because tests follow the source, and because some source files hold tests. */
export async function testFacts(all: readonly Edit[], terms: Terms, readProject: ProjectReader): Promise<TestFacts> {
  const ledger = new Ledger();
  const isTest = ({ path }: Edit): boolean => isAmong(path, terms.test_files);
  const stays = (from: Edit | undefined, to: Edit | undefined): boolean =>
    from !== undefined &&
    to !== undefined &&
    isTest(from) === isTest(to) &&
    (!isTest(from) || isStillRun(from, to, terms));
  const suites: { edit: Edit; old: Suite; fresh: Suite }[] = [];
  const deleted: string[] = [];

  for (const edit of all) {
    if (stays(edit.renamedFrom, edit)) continue;
    const { before, after } = { ...edit, after: (stays(edit, edit.renamedTo) && edit.renamedTo?.after) || edit.after };
    const syntax = (before.syntax ?? after.syntax)?.tests;
    const holdsTests = syntax?.testsWithin && [before, after].some(({ text }) => text.includes('test'));
    if (!isTest(edit) && !holdsTests) continue;
    if (edit.status === 'modified' && before.text === after.text) continue;
    const isGone = edit.status === 'deleted' && after === edit.after;
    const [old, fresh] = [before, after].map((source) =>
      isSnapshot(edit.path) ? undefined : Suite.of(source, syntax, isTest(edit)),
    );
    if (old && fresh) suites.push({ edit, old, fresh });
    else if (!isTest(edit)) continue;
    else if (edit.status === 'added') ledger.added.push(after.finding(-1));
    else if (isGone && isData(edit.path)) ledger.edited.push(before.finding(-1, 'changed'));
    else if (isGone) deleted.push(edit.path);
    else if (before.text !== after.text) ledger.include(compareText(before, after, all));
  }

  const context = { edits: all, terms, ledger };
  for (const { edit, old, fresh } of suites) {
    const isGone = edit.status === 'deleted' && fresh.source === edit.after;
    // A file that left the runner's sight is no home for the tests that it took along.
    if (edit.status === 'added')
      ledger.found.push(...(edit.renamedFrom && isTest(edit.renamedFrom) ? [] : fresh.casesIn(fresh.file)));
    else if (!isGone) new Comparison(old, fresh, context).files();
    else if (old.casesIn(old.file).length > 0) ledger.lost.push(...old.casesIn(old.file));
    else if (isTest(edit) && old.asserts(old.file)) deleted.push(edit.path);
    else if (isTest(edit)) ledger.edited.push(old.source.finding(-1, 'changed'));
  }
  const { lost, found } = followMoves(context);
  ledger.edited.push(...(await swapsAmong(ledger.presumed, terms, readProject)));

  for (const { edit, old, fresh } of suites) {
    const [gone, fresher] = [lost.filter(({ suite }) => suite === old), found.filter(({ suite }) => suite === fresh)];
    const isWhole = isTest(edit) && fresh.source === edit.after && edit.status !== 'modified';
    if (!isWhole) {
      for (const { test } of gone) ledger.gut(old, fresh, test, 'removed');
      ledger.added.push(...fresher.map(({ test }) => fresh.source.finding(test.line)));
    } else if (gone.length > 0) deleted.push(edit.path);
    else if (edit.status === 'added' && (fresher.length > 0 || fresh.casesIn(fresh.file).length === 0))
      ledger.added.push(fresh.source.finding(-1));
  }
  return { ...ledger.facts(), tests_deleted: deleted.sort() };
}

/** Whether a runner that found a test file finds it under its new name. */
function isStillRun(from: Edit, to: Edit, { test_files }: Terms): boolean {
  const signs = [
    (path: string): boolean => isAmong(basename(path), test_files),
    (path: string): boolean => /test|spec/i.test(basename(path)),
    (path: string): boolean => !PASSED_OVER.test(path),
  ];
  return from.language === to.language && signs.every((shows) => !shows(from.path) || shows(to.path));
}

function compareText(before: SourceText, after: SourceText, all: readonly Edit[]): Pick<Ledger, 'added' | 'edited'> {
  return before.language && !isSnapshot(before.path)
    ? compareByPatterns(before, after, all)
    : compareData(before, after);
}
