// All that knows of ast-grep, which is native code and may not be installed.
import { existsSync } from 'node:fs';
import type { NapiConfig, SgNode } from '@ast-grep/napi';
import { disk, FixbookError, type Span } from '../../../sdk/index.js';
import type { Search } from '../recipe-schema.js';
import { capturedBy } from '../rewrite/template.js';
import type { Source } from './source.js';

type AstGrep = typeof import('@ast-grep/napi');

const BUILT_IN: Readonly<Record<string, string>> = { typescript: 'TypeScript', tsx: 'Tsx', javascript: 'JavaScript' };
const SHIPPED = ['python', 'go', 'rust'];

/** A variable's text, and its place unless it was made by a transform or came from elsewhere. */
export interface Capture {
  readonly text: string;
  readonly span?: Span;
}
export type Captures = Readonly<Record<string, Capture>>;

export interface Match extends Span {
  captures(): Captures;
}

let loading: Promise<AstGrep> | undefined;
const registered = new Set<string>();

async function load(): Promise<AstGrep> {
  const astGrep = await import('@ast-grep/napi').catch((cause: unknown) => {
    const hint =
      'Install fixbook with its optional dependencies, which include @ast-grep/napi. Everything else works without it.';
    throw new FixbookError('no-ast-grep', 'Recipes need ast-grep, which is not installed.', { hint, cause });
  });
  const pathOf = (name: string): string =>
    disk.packagePath('dist', 'grammars', `${name}-${process.platform}-${process.arch}.so`);
  // It aborts the process over a file that is not there.
  for (const name of SHIPPED) if (existsSync(pathOf(name))) registered.add(name);
  // `$` is no part of a name in these languages, so ast-grep puts a letter in its place.
  const grammars = [...registered].map((name) => [
    name,
    { libraryPath: pathOf(name), extensions: [], languageSymbol: `tree_sitter_${name}`, expandoChar: 'µ' },
  ]);
  astGrep.registerDynamicLanguage(Object.fromEntries(grammars));
  return astGrep;
}

/** A rule that ast-grep refuses. */
export class BadRule extends FixbookError {
  constructor(cause: Error) {
    const reason = cause.message.split('|->').at(-1)?.replace(/\s+/g, ' ').trim();
    super('bad-recipe', `ast-grep refuses this rule: ${reason}`, { hint: "Mend it, in the recipe's `rules`.", cause });
  }
}

/** Gives all the matches of a search in this file, the outer before the inner. */
export async function searcherOf({ grammar, text }: Source): Promise<(search: Search) => Match[]> {
  loading ??= load();
  const astGrep = await loading;
  if (!BUILT_IN[grammar] && !registered.has(grammar)) {
    const message = `ast-grep has no grammar of ${grammar} for ${process.platform} on ${process.arch}.`;
    throw new FixbookError('no-ast-grep', message, { hint: 'Recipes for it need Linux or macOS, on x64 or arm64.' });
  }
  const root = astGrep.parse(BUILT_IN[grammar] ?? grammar, text).root();
  return ({ rule, constraints, utils, transform }) => {
    const captured = new Set(capturedBy({ rule, constraints, utils }));
    const singles = new Set(JSON.stringify([rule, constraints, utils]).match(/(?<![$])\$\$?[A-Z][A-Z0-9_]*/g));
    const capturesOf = (node: SgNode): Captures => {
      const captures: Record<string, Capture> = {};
      for (const name of captured) {
        const isSingle = singles.has(`$${name}`) || singles.has(`$$${name}`);
        const found = isSingle ? [node.getMatch(name) ?? []].flat() : node.getMultipleMatches(name);
        // Whatever the fix writes next would be part of a comment, or come after a second comma.
        while (!isSingle && /^,$|comment/.test(String(found.at(-1)?.kind()))) found.pop();
        const span = found[0] && { start: spanOf(found[0]).start, end: spanOf(found.at(-1) as SgNode).end };
        if (span) captures[name] = { text: text.slice(span.start, span.end), span };
        else if (!isSingle) captures[name] = { text: '' };
      }
      for (const name of Object.keys(transform ?? {})) captures[name] = { text: node.getTransformed(name) ?? '' };
      return captures;
    };
    try {
      const config = JSON.parse(JSON.stringify({ rule, constraints, utils, transform })) as NapiConfig;
      return root.findAll(config).map((node) => ({ ...spanOf(node), captures: () => capturesOf(node) }));
    } catch (error) {
      throw new BadRule(error as Error);
    }
  };
}

function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}
