// Which tests an edit is far from. Names are followed and not resolved, so two things of one name count as one.
import { posix } from 'node:path';
import type { ActionContext, Form } from '../../../sdk/index.js';
import { withLanguage } from '../language-terms.js';
import { type Edit, readEdits } from '../read-edits.js';
import { type ProjectReader, projectReader } from '../read-project.js';
import type { Terms } from '../terms-schema.js';
import { SourceReader } from '../text/source-reader.js';
import { wordsOf } from '../text/source-text.js';
import { declarationsIn, declaring, formOf } from './declarations.js';
import type { ListedTest, ReachQuestion } from './schemas.js';

const namesIn = ({ all }: Form): string[] => all.flatMap((part) => (part.is('name', 'property') ? part.text : []));
const mentions = (form: Form, names: ReadonlySet<string>): boolean => namesIn(form).some((name) => names.has(name));
const isDefinition = (form: Form): boolean => form.is('define', 'import');
const namesDefinedBy = ({ first }: Form): string[] => first.all.flatMap(({ text }) => wordsOf(text));

/** What a test can use by name: the definitions of a file, and those of its groups. */
function definitionsIn(form: Form): Form[] {
  if (isDefinition(form)) return [form];
  return form.is('test') ? [] : form.parts.flatMap(definitionsIn);
}

export async function distantAmong(question: ReachQuestion, context: ActionContext): Promise<ListedTest[]> {
  const { since, paths, tests } = question;
  const { snapshots, provided } = context;
  const bare = { languages: question.languages, test_files: [] as string[] } as Terms;
  const reader = new SourceReader(provided.languages.reduce(withLanguage, bare).languages, provided.languages);
  try {
    const changes = (await snapshots.changes({ since, whose: 'own' })).filter(({ path }) => paths.includes(path));
    const changed = (await readEdits(snapshots, changes, reader)).map(namesChangedBy);
    if (changed.some((names) => names.length === 0)) return [];
    const readProject = projectReader(snapshots, since, reader);
    const near = await withUsers(changed.flat(), readProject);
    // A test may start the file as a program.
    const namesAFile = ({ all }: Form): boolean =>
      all.some((part) => part.is('literal') && paths.some((path) => part.text.includes(posix.basename(path))));

    const files = await readProject({
      isWanted: (path) => tests.some(({ file }) => file === path),
      matches: () => true,
    });
    const forms = new Map(files.map(({ source }) => [source.path, formOf(source)]));
    return tests.filter(({ file, name }) => {
      const whole = forms.get(file);
      const written = declaring(name, declarationsIn(whole)).map(({ form, around }) => [...around, form]);
      const shared = whole?.all.filter((form) => form.is('hook')) ?? [];
      const code = [...written.flat().filter((form) => form.is('test')), ...shared];
      return written.length > 0 && !code.some((form) => mentions(form, near) || namesAFile(form));
    });
  } finally {
    reader.free();
  }
}

/** None when the edit also changes what has no name, such as a statement at the top of the file. */
function namesChangedBy({ before, after }: Edit): string[] {
  const [old = [], fresh = []] = [before, after].map((source) => formOf(source)?.parts);
  const without = (these: readonly Form[], those: readonly Form[]): Form[] =>
    these.filter(({ key }) => !those.some((other) => other.key === key));
  const differing = [...without(old, fresh), ...without(fresh, old)];
  return differing.every(isDefinition) ? differing.flatMap(namesDefinedBy) : [];
}

/** Those names, and the names of all that uses them, however indirectly. */
async function withUsers(names: readonly string[], readProject: ProjectReader): Promise<Set<string>> {
  const near = new Set(names);
  const [read, definitions] = [new Set<string>(), [] as Form[]];
  for (let known = 0; known < near.size; ) {
    known = near.size;
    const matches = (text: string): boolean => wordsOf(text).some((word) => near.has(word));
    for (const { source } of await readProject({ isWanted: (path) => !read.has(path), matches })) {
      read.add(source.path);
      const whole = formOf(source);
      if (whole) definitions.push(...definitionsIn(whole));
    }
    for (const name of definitions.filter((one) => mentions(one, near)).flatMap(namesDefinedBy)) near.add(name);
  }
  return near;
}
