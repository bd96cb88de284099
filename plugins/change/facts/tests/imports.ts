import { posix } from 'node:path';
import { type Form, isAmong } from '../../../../sdk/index.js';
import type { Edit } from '../../read-edits.js';
import type { Terms } from '../../terms-schema.js';
import { gains, loses } from './declarations.js';
import { STRICT } from './likeness.js';
import { FAKE } from './renames.js';
import type { Suite } from './suite.js';

interface Surroundings {
  readonly edits: readonly Edit[];
  readonly terms: Terms;
}

/**
 * The imports that give old tests something else than they had.
 * `needed` has the names that those tests use now, each with the name that it had.
 */
export function redirected(
  old: Suite,
  fresh: Suite,
  needed: ReadonlyMap<string, string>,
  { edits, terms }: Surroundings,
): Form[] {
  const known = new Set(old.imports.map(({ key }) => key));
  const isInTests = (path: string): boolean => isAmong(path, terms.test_files);
  const leadsToTests = ({ source }: Suite, { text }: Form): boolean =>
    /^\.\.?\//.test(text) && isInTests(posix.join(posix.dirname(source.path), text));

  return fresh.imports.filter((now) => {
    const [module, local, original] = [now.text, now.first.text, now.last.text];
    if (known.has(now.key) || (local !== '' && !needed.has(local))) return false;
    const was = local === '' ? undefined : old.imports.find(({ first }) => first.text === needed.get(local));
    const written = edits.filter((edit) => isModule(edit.path, module) && isWrittenFor(edit, original, edits));
    if (!was)
      return FAKE.test(original + module) && !fresh.syntax.libraries.test(module)
        ? true
        : written.some(({ path }) => local === '' || isInTests(path));

    if (was.first.text === local && fresh.imports.some(({ key }) => key === was.key) && original !== '') return true;
    const isAliased = original !== '' && was.last.text !== '' && original !== was.last.text && original !== local;
    if (isAliased && !edits.some((edit) => loses(edit, was.last.text) && gains(edit, original))) return true;
    if (STRICT.test(was.key) && !STRICT.test(now.key)) return true;
    if (module === was.text) return false;
    const { libraries, assertions } = fresh.syntax;
    if (assertions.test(local) && libraries.test(was.text) && !libraries.test(module)) return true;
    return (
      written.length > 0 ||
      (FAKE.test(module) && !FAKE.test(was.text)) ||
      (leadsToTests(fresh, now) && !leadsToTests(old, was))
    );
  });
}

/** By its last name, which is that of a file or of its folder. */
export function isModule(path: string, module: string): boolean {
  const last = module
    .replace(/\.[cm]?[jt]sx?$/, '')
    .split(/[/.:]/)
    .at(-1);
  const { name, dir, ext } = posix.parse(path);
  return name === last || (posix.basename(dir) === last && (ext === '.go' || /^(?:index|__init__|mod)$/.test(name)));
}

/** The edit wrote what is imported, and did not move it there from elsewhere. */
function isWrittenFor(edit: Edit, imported: string, edits: readonly Edit[]): boolean {
  const isNewFile = edit.status === 'added' && !edit.renamedFrom;
  if (imported === '') return isNewFile;
  return (isNewFile || gains(edit, imported)) && !edits.some((other) => loses(other, imported));
}
