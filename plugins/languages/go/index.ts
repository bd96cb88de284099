import { defineLanguage } from '../../../sdk/index.js';
import { rewriting } from './recipes.js';
import { shortcuts } from './shortcuts.js';
import { goTests } from './tests.js';

export const go = defineLanguage({
  name: 'go',
  grammars: { go: ['.go'] },
  scopes: {
    functions: ['function_declaration', 'method_declaration'],
    lambdas: ['func_literal'],
    classes: ['type_spec'],
  },
  comments: ['comment'],
  strings: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
  shortcuts,
  rewriting,
  tests: goTests,
});
