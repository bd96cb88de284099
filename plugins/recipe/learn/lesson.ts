// A change that was kept, as what a recipe is learned from and tested against.
import { diffArrays } from 'diff';
import { type ActionContext, type Diagnostic, documents, wording } from '../../../sdk/index.js';
import { EXTENSIONS } from '../recipe.js';
import type { Recipe } from '../recipe-schema.js';
import { CodeBase } from '../rewrite/code-base.js';
import { importedIn, isHomeOf } from '../rewrite/imports.js';
import type { Rewriting } from '../rewrite/rewrite.js';
import { tokensBesideImports } from '../syntax/parts.js';
import type { Source } from '../syntax/source.js';
import { TreeDiff } from './tree-diff.js';

/** Two versions of a file that differ in more tokens than this are not compared. */
const MOST_DIFFERENCES = 4000;

export interface LessonFields {
  readonly since: string;
  readonly until: string;
  readonly fixed: readonly Diagnostic[];
}

export class Lesson {
  private constructor(
    readonly before: CodeBase,
    readonly after: CodeBase,
    /** A new file is needed only once, so it is not among them. */
    readonly changed: readonly string[],
    readonly fixed: readonly Diagnostic[],
  ) {}

  static async of({ since, until, fixed }: LessonFields, context: ActionContext): Promise<Lesson> {
    const changes = await context.snapshots.changes({ since, until, whose: 'own' });
    const changed = changes.flatMap(({ path, status }) => (status === 'added' ? [] : path));
    const [before, after] = [await CodeBase.at(since, context), await CodeBase.at(until, context)];
    await before.load([...changed, ...fixed.map(({ file }) => file)]);
    await after.load(changed);
    return new Lesson(before, after, changed, fixed);
  }

  /** Whether a recipe does nothing that the change did not. Layout and imports aside. */
  async includes({ files }: Rewriting): Promise<boolean> {
    for (const [was, mine] of files) {
      const theirs = await this.after.source(was.path);
      const whole = theirs ? distance(was, theirs) : Infinity;
      if (!theirs || whole === Infinity || distance(was, mine) + distance(mine, theirs) > whole) return false;
    }
    return true;
  }

  /** The recipe as a file. It needs the project's own files that it imports from, which a linter would not miss elsewhere. */
  async textOf({ recipe, description, language, for: wanted, rules, examples }: Recipe): Promise<string> {
    const needs = new Set<string>();
    for (const statement of rules.flatMap((rule) => [...(rule.imports ?? []), ...(rule.declaration?.imports ?? [])])) {
      for (const one of importedIn((await this.after.parse(`a${EXTENSIONS[language][0]}`, statement)) as Source)) {
        for (const source of await this.after.mentioning([one.name], language))
          if (isHomeOf(one, source)) needs.add(source.path);
      }
    }
    const inOrder = {
      recipe,
      format: 1,
      description,
      language,
      for: wanted,
      needs: needs.size > 0 ? [...needs] : undefined,
      rules,
      examples,
    };
    return documents.formatYaml(inOrder);
  }

  /** The files in which the change did more. */
  async beyond({ files }: Rewriting): Promise<string[]> {
    const differing: string[] = [];
    for (const path of this.changed) {
      const [was, theirs] = [await this.before.source(path), await this.after.source(path)];
      const rest = was && theirs && new TreeDiff(files.get(was) ?? was, theirs, []);
      if (!rest?.edits.every((edit) => rest.isNewAtTop(edit))) differing.push(path);
    }
    return differing;
  }
}

function distance(one: Source, other: Source): number {
  const parts = diffArrays(tokensBesideImports(one), tokensBesideImports(other), { maxEditLength: MOST_DIFFERENCES });
  return parts?.reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0) ?? Infinity;
}

export const nameFor = ({ code, tool }: Diagnostic, words: string): string =>
  wording
    .slug(`${code || tool} ${words}`, 50)
    .replace(/[^a-z0-9-]/g, '')
    .replace(/^-+/, '') || 'recipe';
