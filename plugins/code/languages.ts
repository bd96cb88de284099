import { extname } from 'node:path';

/** What one grammar calls the things that hold code. */
export interface Language {
  /** `python` in tree-sitter-python.wasm. */
  readonly grammar: string;
  /** Functions that own their lines. */
  readonly functions: readonly string[];
  /** Functions that are expressions, and so share their first and last lines with other code. */
  readonly lambdas: readonly string[];
  readonly classes: readonly string[];
  /** Parents that belong to the one definition inside them: its decorators, its `export`, its `const name =`. */
  readonly wrappers: readonly string[];
  /** Earlier siblings that belong to the definition after them. */
  readonly prefixes: readonly string[];
}

export const python: Language = {
  grammar: 'python',
  functions: ['function_definition'],
  lambdas: ['lambda'],
  classes: ['class_definition'],
  wrappers: ['decorated_definition'],
  prefixes: [],
};

export const javascript: Language = {
  grammar: 'javascript',
  functions: ['function_declaration', 'generator_function_declaration', 'method_definition'],
  lambdas: ['arrow_function', 'function_expression', 'generator_function'],
  classes: ['class_declaration', 'class'],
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
};

const typescript: Language = {
  ...javascript,
  grammar: 'typescript',
  classes: [...javascript.classes, 'abstract_class_declaration', 'interface_declaration', 'enum_declaration'],
};

export const go: Language = {
  grammar: 'go',
  functions: ['function_declaration', 'method_declaration'],
  lambdas: ['func_literal'],
  classes: ['type_spec'],
  wrappers: [],
  prefixes: [],
};

export const rust: Language = {
  grammar: 'rust',
  functions: ['function_item'],
  lambdas: ['closure_expression'],
  classes: ['impl_item', 'trait_item', 'struct_item', 'enum_item'],
  wrappers: [],
  prefixes: ['attribute_item'],
};

export const java: Language = {
  grammar: 'java',
  functions: ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
  lambdas: ['lambda_expression'],
  classes: ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'],
  wrappers: [],
  prefixes: [],
};

const EXTENSIONS: readonly [Language, readonly string[]][] = [
  [python, ['.py', '.pyi', '.pyw', '.ipynb']],
  [javascript, ['.js', '.jsx', '.mjs', '.cjs']],
  [typescript, ['.ts', '.mts', '.cts']],
  [{ ...typescript, grammar: 'tsx' }, ['.tsx']],
  [go, ['.go']],
  [rust, ['.rs']],
  [java, ['.java']],
];

/** A file's language by its extension or, for a script that has none, by its first line. */
export function languageOf(path: string, firstLine: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  if (extension === '' && /^#!.*python/.test(firstLine)) return python;
  return EXTENSIONS.find(([, extensions]) => extensions.includes(extension))?.[0];
}
