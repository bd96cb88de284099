export { Form } from '../syntax/form.js';
export * as forms from '../syntax/forms.js';
export type { Branch, Declaration, Exit, Handler, Language, Layout, ShortcutSyntax } from '../syntax/language.js';
export { defineLanguage, grammarOf } from '../syntax/language.js';
export * as nodes from '../syntax/nodes.js';
export { parseLike, parserFor, queryOf } from '../syntax/parser.js';
export * as rules from '../syntax/rules.js';
export { readSource, type SourceLines } from '../syntax/source-file.js';
export { Reader, type Rule, type TestSyntax } from '../syntax/test-syntax.js';
