// Which diagnostics are likely to have one fix.
import { type Diagnostic, groupBy } from '../../sdk/index.js';
import { headlineOf, phraseOf, shapeOf } from './learn/message.js';
import { languageOf } from './recipe.js';
import type { CodeBase } from './rewrite/code-base.js';
import { outwards, partAt, statementOf } from './syntax/parts.js';
import { spanAt } from './syntax/places.js';
import type { Part, Source } from './syntax/source.js';

export interface Group {
  key: string;
  code: string;
  shape: string;
  syntax: string;
  fingerprints: string[];
}

interface Member {
  readonly diagnostic: Diagnostic;
  readonly shape: string;
  readonly syntax: string;
  /** A finer likeness, for choosing samples. */
  readonly form: string;
}

export async function groupsOf(diagnostics: readonly Diagnostic[], least: number, code: CodeBase): Promise<Group[]> {
  const placed = diagnostics.filter(({ kind, file, line }) => kind === 'finding' && line > 0 && languageOf(file));
  const kindOf = (one: Diagnostic): string => [one.tool, one.code, languageOf(one.file)].join(' ');
  const candidates = [...groupBy(placed, kindOf).values()].filter(({ length }) => length >= least).flat();
  await code.load(candidates.map(({ file }) => file));
  const members: Member[] = [];
  for (const diagnostic of candidates) {
    const source = await code.source(diagnostic.file);
    if (source) members.push(memberOf(diagnostic, source));
  }
  return [...groupBy(members, ({ diagnostic, shape, syntax }) => [kindOf(diagnostic), syntax, shape].join(' '))].map(
    ([key, alike]) => {
      const { diagnostic, shape, syntax } = alike[0] as Member;
      return {
        key,
        code: diagnostic.code,
        shape,
        syntax,
        fingerprints: typicalFirst(alike).map((one) => one.diagnostic.fingerprint),
      };
    },
  );
}

function memberOf(diagnostic: Diagnostic, source: Source): Member {
  const marked = partAt(source, spanAt(source, diagnostic).start);
  const statement = statementOf(source, marked);
  const outermost =
    outwards(marked).findLast(
      (part) => part.start === marked.start && part !== statement && part.end <= statement.end,
    ) ?? marked;
  return {
    diagnostic,
    shape: shapeOf(phraseOf(headlineOf(diagnostic), { source, marked })),
    syntax: syntaxAt(marked),
    form: [marked.parent?.kind, outermost.kind, outermost.parent?.kind].join(' '),
  };
}

/** A keyword or a declared name stands for what it is in. Of any other value, the form makes no other error. */
function syntaxAt({ kind, field, isNamed, parent }: Part): string {
  if (!isNamed && !/^[a-z]+$/.test(kind)) return 'value';
  if (!isNamed || field === 'name' || field === 'pattern' || field === 'key') return parent?.kind ?? kind;
  return kind.endsWith('_identifier') ? kind : 'value';
}

/** Each form has a share of any first few that is like its share of all, and within a form the files take turns. */
function typicalFirst(members: readonly Member[]): Member[] {
  const inTurns = (alike: readonly Member[]): Member[] =>
    [...groupBy(alike, ({ diagnostic }) => diagnostic.file).values()]
      .flatMap((ofFile) => ofFile.map((member, turn) => ({ member, turn })))
      .sort((one, other) => one.turn - other.turn)
      .map(({ member }) => member);
  const ordered = [...groupBy(members, ({ form }) => form).values()]
    .flatMap((alike) => inTurns(alike).map((member, at) => ({ member, due: (at + 0.5) / alike.length })))
    .sort((one, other) => one.due - other.due)
    .map(({ member }) => member);
  // Several on one line often have one cause.
  const lines = [...groupBy(ordered, ({ diagnostic }) => `${diagnostic.file}:${diagnostic.line}`).values()];
  return [...lines.flatMap((alike) => alike.slice(0, 1)), ...lines.flatMap((alike) => alike.slice(1))];
}
