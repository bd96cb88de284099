import { extname } from 'node:path';
import type { Layout, Syntax } from '../../../sdk/index.js';
import { componentLayout } from './component.js';
import { shortcuts } from './shortcuts.js';
import { javascriptTests } from './tests.js';

/** JavaScript is read as TSX, so that one query serves both. Only without JSX can `<T>x` be a cast. */
function layoutOf(path: string, text: string): Layout {
  const extension = extname(path).toLowerCase();
  if (extension === '.vue' || extension === '.svelte') return componentLayout(text);
  if (/^\.[cm]?ts$/.test(extension)) return { grammar: 'typescript' };
  return { grammar: 'tsx', isGuess: !/^\.(?:[cm]?js|[jt]sx)$/.test(extension) };
}

export const javascript: Syntax = {
  grammars: ['typescript', 'tsx'],
  layoutOf,
  comments: ['comment', 'html_comment'],
  strings: ['string', 'template_string', 'template_literal_type', 'regex', 'jsx_text'],
  interpolations: ['template_substitution', 'template_type'],
  shortcuts,
  tests: javascriptTests,
};
