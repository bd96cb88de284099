import { defineLanguage } from '../../../sdk/index.js';
import { rewriting } from './recipes.js';
import { shortcuts } from './shortcuts.js';
import { pythonTests } from './tests.js';

export const python = defineLanguage({
  name: 'python',
  grammars: { python: ['.py', '.pyi', '.pyw', '.ipynb'] },
  shebang: /^#!.*python/,
  scopes: {
    functions: ['function_definition'],
    lambdas: ['lambda'],
    classes: ['class_definition'],
    wrappers: ['decorated_definition'],
  },
  comments: ['comment'],
  strings: ['string'],
  interpolations: ['interpolation'],
  isDocumentation: (string) =>
    /^[ru]?(?:"""|''')$/i.test(string.firstChild?.text ?? '') && string.parent?.type === 'expression_statement',
  shortcuts,
  rewriting,
  tests: pythonTests,
});
