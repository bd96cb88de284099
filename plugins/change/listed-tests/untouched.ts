// Which tests a change has left alone, though it touched their file.
import type { ActionContext, Form } from '../../../sdk/index.js';
import { marksAdded } from '../facts/marks-added.js';
import type { Finding } from '../facts-schema.js';
import { type Edit, readEdits } from '../read-edits.js';
import { SourceReader } from '../text/source-reader.js';
import { readWatch } from '../watch/watch-record.js';
import { type Declaration, declarationsIn, declaring, formOf } from './declarations.js';
import type { ListedTest } from './schemas.js';

/** It stands before what it is about. */
const DECORATOR = /^(@|#\[)/;
/** It keeps all the other tests from running. */
const FOCUS = /\b(only|fit|fdescribe)\b(?=\s*[(.:,}])/;

export async function untouchedAmong(
  tests: readonly ListedTest[],
  watch: string,
  context: ActionContext,
): Promise<ListedTest[]> {
  const { terms } = readWatch(watch, context);
  const { snapshots, provided } = context;
  const reader = new SourceReader(terms.languages, provided.languages);
  try {
    const edits = await readEdits(snapshots, await snapshots.changes({ since: terms.snapshot }), reader);
    const skips = marksAdded(edits, terms.skips);
    const files = new Set(tests.map(({ file }) => file));
    const written = edits
      .filter(({ path }) => files.has(path) || files.has(''))
      .flatMap((edit) => fatesIn(edit, skips));
    return tests.filter(({ file, name }) => {
      const found = declaring(
        name,
        written.filter(({ path }) => file === '' || path === file),
      );
      return found.length > 0 && found.every(({ isUntouched }) => isUntouched);
    });
  } finally {
    reader.free();
  }
}

function fatesIn(edit: Edit, skips: readonly Finding[]): (Declaration & { path: string; isUntouched: boolean })[] {
  const { after } = edit.renamedTo ?? edit;
  const now = declarationsIn(formOf(after));
  const skipped = skips.filter(({ file }) => file === after.path).map((skip) => coveredBy(skip, now));
  const identityOf = ({ form, around }: Declaration): string =>
    [...around.map(({ text }) => text), form.key].join('\n');
  const running = now.filter(({ form, around }) =>
    skipped.every((one) => one && one !== form && !around.includes(one)),
  );
  const kept = new Set(running.map(identityOf));
  return declarationsIn(formOf(edit.before)).map((old) => ({
    ...old,
    path: edit.path,
    isUntouched: kept.has(identityOf(old)),
  }));
}

/** The test or group that a skip is about. Nothing, when that is the whole file. */
function coveredBy({ line, text }: Finding, declarations: readonly Declaration[]): Form | undefined {
  if (FOCUS.test(text)) return undefined;
  const at = line - 1;
  const forms = declarations.map(({ form }) => form);
  if (DECORATOR.test(text)) return forms.find((form) => form.line >= at);
  return forms.findLast((form) => form.line <= at && form.all.some((part) => part.line >= at));
}
