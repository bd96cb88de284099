import { posix } from 'node:path';
import { type ActionContext, isAmong, matching } from '../../../sdk/index.js';
import { withLanguage } from '../language-terms.js';
import { type Edit, readEdits } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { SourceReader } from '../text/source-reader.js';
import { wordsOf } from '../text/source-text.js';
import { splitTests } from './inline-tests.js';
import type { Behaviour, Question } from './schemas.js';
import { substanceOf } from './substance.js';

export async function sortChange(question: Question, { snapshots, provided }: ActionContext): Promise<Behaviour> {
  const { since, prose = [], directives = [] } = question;
  const given = { languages: question.languages, test_files: question.test_files } as Terms;
  const { languages, test_files: testFiles } = provided.languages.reduce(withLanguage, given);
  const wanted = new Set(question.paths);
  const changes = (await snapshots.changes({ since, whose: 'own' })).filter(({ path }) => wanted.has(path));
  const onlyInMode = changes.flatMap(({ path, before, after }) => (before?.hash === after?.hash ? path : []));
  const obeyedIn = (text: string): string[] =>
    directives.flatMap((pattern) => Array.from(matching.all(text, pattern), ([found]) => found));

  const reader = new SourceReader(languages, provided.languages);
  const substance = async (path: string, text: string): Promise<string> =>
    [substanceOf(await reader.read(path, text)), ...obeyedIn(text)].join('\n');
  const differ = async (path: string, before: string, after: string): Promise<boolean> =>
    (await substance(path, before)) !== (await substance(path, after));

  const found: Behaviour = { code: [], tests: [], inline_tests: [], new_names: [] };
  const [inCode, inTests] = [new Set<string>(), new Set<string>()];
  try {
    for (const edit of await readEdits(snapshots, changes, reader)) {
      const { path, status, before, after } = edit;
      const counts = status !== 'modified' || onlyInMode.includes(path);
      if (isAmong(path, testFiles)) {
        if (counts || (await differ(path, before.text, after.text))) found.tests.push(path);
        for (const name of namesGained(edit)) inTests.add(name);
      } else if (!isAmong(path, prose)) {
        const [old, fresh] = [splitTests(before), splitTests(after)];
        if (counts || (await differ(path, old.code, fresh.code))) found.code.push(path);
        if (status === 'modified' && (await differ(path, old.tests, fresh.tests)))
          found.inline_tests.push({ path, text: `${old.code}\n${fresh.tests}` });
        for (const name of namesGained(edit)) inCode.add(name);
        for (const name of wordsOf(fresh.tests)) inTests.add(name);
        if (status === 'added') found.new_names.push(...moduleNamesOf(path));
      }
    }
  } finally {
    reader.free();
  }
  return {
    ...found,
    new_names: [...new Set([...found.new_names, ...[...inCode].filter((name) => inTests.has(name))])],
  };
}

function namesGained({ before, after }: Edit): string[] {
  const gained = new Map<string, number>();
  for (const word of wordsOf(after.live)) gained.set(word, (gained.get(word) ?? 0) + 1);
  for (const word of wordsOf(before.live)) gained.set(word, (gained.get(word) ?? 0) - 1);
  return [...gained].flatMap(([word, count]) => (count > 0 ? word : []));
}

/** A module is imported by its file's name, with or without the extension, or by its folder's. */
function moduleNamesOf(path: string): string[] {
  const { base, name, dir } = posix.parse(path);
  return [base, name, posix.basename(dir)].filter(Boolean);
}
