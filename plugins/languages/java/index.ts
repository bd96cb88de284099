import { defineLanguage } from '../../../sdk/index.js';
import { shortcuts } from './shortcuts.js';
import { javaTests } from './tests.js';

export const java = defineLanguage({
  name: 'java',
  grammars: { java: ['.java'] },
  scopes: {
    functions: ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
    lambdas: ['lambda_expression'],
    classes: ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'],
  },
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal', 'character_literal'],
  shortcuts,
  tests: javaTests,
});
