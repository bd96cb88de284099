import type { Syntax } from '../../../sdk/index.js';
import { shortcuts } from './shortcuts.js';
import { pythonTests } from './tests.js';

export const python: Syntax = {
  grammars: ['python'],
  layoutOf: () => ({ grammar: 'python' }),
  comments: ['comment'],
  strings: ['string'],
  interpolations: ['interpolation'],
  isDocumentation: (string) =>
    /^[ru]?(?:"""|''')$/i.test(string.firstChild?.text ?? '') && string.parent?.type === 'expression_statement',
  shortcuts,
  tests: pythonTests,
};
