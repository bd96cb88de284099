// Recipes from a change alone, for the diagnostics that it fixed where they stand.
import { groupBy, wording } from '../../../sdk/index.js';
import { idOf } from '../recipe.js';
import type { Example, RecipeRule } from '../recipe-schema.js';
import { type Rules, rewriteAt } from '../rewrite/rewrite.js';
import { hasLongString, outwards, statementOf, textOf } from '../syntax/parts.js';
import { lineAt } from '../syntax/places.js';
import type { Part, Source } from '../syntax/source.js';
import { exampleOf } from './example.js';
import { type Lesson, nameFor } from './lesson.js';
import { attribute, type LocalFix } from './local-fixes.js';
import { wordsOf } from './message.js';
import { rulesFor } from './rules-for.js';

/** More fixes of one change show no more of what it does. */
const MOST_FIXES = 500;

interface Written {
  id: string;
  name: string;
  text: string;
}

export interface Derived extends Written {
  fingerprint: string;
  /** How many of the change's fixes it is. */
  explains: number;
  is_contradicted: boolean;
  broad: Written;
}

export interface Derivation {
  recipes: Derived[];
  edits_elsewhere: number;
  fixed_from_elsewhere: number;
  outline: string[];
}

export async function derive(lesson: Lesson, most: number): Promise<Derivation> {
  const fixes: LocalFix[] = [];
  const outline: string[] = [];
  let elsewhere = 0;
  const byFile = groupBy(lesson.fixed, ({ file }) => file);
  for (const path of lesson.changed) {
    const [before, after] = [await lesson.before.source(path), await lesson.after.source(path)];
    const found = before && after && attribute(before, after, byFile.get(path) ?? []);
    elsewhere += found ? found.elsewhere.length : 1;
    if (!found) continue;
    fixes.push(...found.fixes);
    outline.push(...[...found.fixes, ...found.elsewhere].slice(0, most).map(({ old }) => kindsAround(before, old)));
  }

  const forms = fixes
    .slice(0, MOST_FIXES)
    .map(formOf)
    .sort((one, other) => one.length - other.length);
  const alike = [...groupBy(forms, ({ search, change }) => search + change).values()].sort(
    (one, other) => other.length - one.length,
  );
  const rivals = groupBy(
    alike.map(([form]) => form as Form),
    ({ search }) => search,
  );
  const recipes: Derived[] = [];
  for (const group of alike.slice(0, most)) {
    const { fix, search } = group[0] as Form;
    const [narrow, broad] = [await written(fix, false, lesson), await written(fix, true, lesson)];
    const facts = {
      fingerprint: fix.diagnostic.fingerprint,
      explains: group.length,
      is_contradicted: rivals.get(search)?.length !== 1,
    };
    if (narrow) recipes.push({ ...narrow, ...facts, broad: broad ?? narrow });
  }
  return {
    recipes,
    edits_elsewhere: elsewhere,
    fixed_from_elsewhere: lesson.fixed.length - fixes.length,
    outline: outline.slice(0, most),
  };
}

/** What a fix looks for and what it writes, whatever its layout. Of equal ones, the shortest has no line break of its own. */
interface Form {
  readonly fix: LocalFix;
  readonly search: string;
  readonly change: string;
  readonly length: number;
}

function formOf(fix: LocalFix): Form {
  const { rules, ...wanted } = rulesFor(fix, false).next().value as Rules;
  const { fix: template = '', imports: _, ...search } = rules[0] as RecipeRule;
  const tight = (text: string): string => text.replace(/\s|\\n/g, '').replace(/,(?=[)\]}])/g, '');
  return { fix, search: tight(JSON.stringify([wanted, search])), change: tight(template), length: template.length };
}

/** The first form of the rule that does to its own site what the change did. */
async function written(fix: LocalFix, anyCallee: boolean, lesson: Lesson): Promise<Written | undefined> {
  const { diagnostic } = fix;
  for (const rules of rulesFor(fix, anyCallee)) {
    // Its lines would be indented for each site, and in a string that is data.
    if (hasLongString((await lesson.before.parse(diagnostic.file, rules.rules[0]?.fix ?? '')) as Source))
      return undefined;
    const rewriting = await rewriteAt([diagnostic], rules, lesson.before);
    const [site] = rewriting.sites;
    const example = site && (await lesson.includes(rewriting)) && (await exampleOf(site, rules, lesson.before.parse));
    if (!example) continue;
    const name = nameFor(diagnostic, wordsFor(fix));
    return {
      id: idOf(rules),
      name,
      text: await lesson.textOf({ recipe: name, description: descriptionOf(example), ...rules, examples: [example] }),
    };
  }
  return undefined;
}

/** The words that the edit wrote, or else those that it removed. */
function wordsFor({ old, now, diff }: LocalFix): string {
  const [had, has] = [wordsOf(textOf(diff.before, old)), now.flatMap((part) => wordsOf(textOf(diff.after, part)))];
  const [added, removed] = [has.filter((word) => !had.includes(word)), had.filter((word) => !has.includes(word))];
  return (added.length > 0 ? added : removed).slice(0, 3).join(' ') || old.kind;
}

function descriptionOf({ before, after }: Example): string {
  const linesOnlyIn = (text: string, other: string): string => {
    const lines = text.split('\n').filter((line) => !other.split('\n').includes(line));
    return wording.truncate(lines.at(-1)?.trim() ?? '', 80);
  };
  const [was, is] = [linesOnlyIn(before, after), linesOnlyIn(after, before)];
  if (was === '') return `Adds code like \`${is}\`.`;
  return is === '' ? `Deletes code like \`${was}\`.` : `Changes code like \`${was}\` to \`${is}\`.`;
}

/** What a rule's `kind` and `field` can name there. */
function kindsAround(source: Source, part: Part): string {
  const chain = outwards(part);
  const kindOf = ({ kind, field }: Part): string => (field ? `${field}: ${kind}` : kind);
  const path = chain
    .slice(0, chain.indexOf(statementOf(source, part)) + 2)
    .reverse()
    .map(kindOf)
    .join(' > ');
  const children = part.children
    .filter(({ isNamed }) => isNamed)
    .slice(0, 6)
    .map(kindOf)
    .join(', ');
  return `${source.path}:${lineAt(source, part.start)}  ${path}${children && ` (${children})`}`;
}
