import { extname } from 'node:path';
import { defineLanguage, type Layout } from '../../../sdk/index.js';
import { componentLayout } from './component.js';
import { rewriting } from './recipes.js';
import { shortcuts } from './shortcuts.js';
import { javascriptTests } from './tests.js';

/** JavaScript is read as TSX, so that one query serves both. Only without JSX can `<T>x` be a cast. */
function layoutOf(path: string, text: string): Layout {
  const extension = extname(path).toLowerCase();
  if (extension === '.vue' || extension === '.svelte') return componentLayout(text);
  if (/^\.[cm]?ts$/.test(extension)) return { grammar: 'typescript' };
  return { grammar: 'tsx', isGuess: !/^\.(?:[cm]?js|[jt]sx)$/.test(extension) };
}

export const javascript = defineLanguage({
  name: 'javascript',
  grammars: { javascript: ['.js', '.jsx', '.mjs', '.cjs'], typescript: ['.ts', '.mts', '.cts'], tsx: ['.tsx'] },
  layoutOf,
  scopes: {
    functions: ['function_declaration', 'generator_function_declaration', 'method_definition'],
    lambdas: ['arrow_function', 'function_expression', 'generator_function'],
    classes: ['class_declaration', 'class', 'abstract_class_declaration', 'interface_declaration', 'enum_declaration'],
    wrappers: [
      'export_statement',
      'lexical_declaration',
      'variable_declaration',
      'variable_declarator',
      'pair',
      'field_definition',
      'public_field_definition',
    ],
    prefixes: ['decorator'],
  },
  comments: ['comment', 'html_comment'],
  strings: ['string', 'template_string', 'template_literal_type', 'regex', 'jsx_text'],
  interpolations: ['template_substitution', 'template_type'],
  shortcuts,
  rewriting,
  tests: javascriptTests,
});
