// Tells a test that catches up with a rename from one that turns to other code: after a rename, the old name is gone.
import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { type Form, isAmong, nodes } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import type { ProjectFile, ProjectReader } from '../../read-project.js';
import type { Terms } from '../../terms-schema.js';
import { isDeclared, mentionsOf, offsetsOf } from './declarations.js';
import { isModule } from './imports.js';
import type { Suite } from './suite.js';

const { ancestorsOf } = nodes;

export interface Presumption {
  /** The test's old side. */
  readonly suite: Suite;
  readonly from: Form;
  readonly to: Form;
}

/** Nodes, of any grammar, that keep the names declared in them from being the module's. */
const ENCLOSURE = /body$|block$|param|^object(?:_type)?$|_declaration_list$|^declaration_list$|^method_|^field_/;
/** Nodes around a declaration, or in front of it, that belong to it. */
const WRAPPER = /^(?:export_statement|decorated_definition|(?:lexical|variable|field)_declaration|assignment)$/;
const PREAMBLE = /comment$|^(?:attribute_item|decorator)$/;

/** The presumed renames whose old name the project still defines, each at the test's first use of it. */
export async function swapsAmong(
  presumed: readonly Presumption[],
  terms: Terms,
  readProject: ProjectReader,
): Promise<Finding[]> {
  if (presumed.length === 0) return [];
  const words = [...new Set(presumed.map(({ from }) => from.text))];
  const isFor = ({ suite }: Presumption, language: string): boolean => suite.source.syntax?.name === language;
  const files = await readProject({
    isWanted: (_, language) => presumed.some((one) => isFor(one, language)),
    matches: (text) => words.some((word) => offsetsOf(word, text).length > 0),
  });
  return presumed
    .filter((one) => files.some((file) => isFor(one, file.language) && stillOffers(file, one, terms)))
    .map(({ suite, from }) => {
      const use = suite.file.all.find(({ line, head }) => line !== -1 && head.some(({ key }) => key === from.key));
      return suite.source.finding(use?.line ?? -1, 'changed');
    });
}

/** Members of unrelated types share names all the time, so those count only in a file that the test has to do with. */
function stillOffers({ source }: ProjectFile, { suite, from, to }: Presumption, terms: Terms): boolean {
  const isTest = isAmong(source.path, terms.test_files);
  if (isTest && source.path === suite.source.path) return false;
  const definitions = mentionsOf(from.text, source).filter((word) => defines(word) && !givesWay(word, to.text));
  if (definitions.length === 0) return false;

  const isNear =
    (!isTest && posix.dirname(source.path) === posix.dirname(suite.source.path)) ||
    mentionsOf(to.text, source).some(defines) ||
    suite.imports.some(({ text }) => isModule(source.path, text)) ||
    offsetsOf(posix.parse(source.path).name, suite.source.code).length > 0;
  if (isNear && definitions.some((word) => !isLocal(word))) return true;
  // An index can hand on the exports of any module.
  return !isTest && isExport(from, suite) && definitions.some((word) => enclosuresOf(word).length === 0);
}

const defines = (word: Node): boolean =>
  isDeclared(word) ||
  word.type === 'shorthand_property_identifier' ||
  (word.type === 'property_identifier' && word.parent?.type === 'pair') ||
  word.parent?.childForFieldName('alias')?.id === word.id;

const enclosuresOf = (word: Node): Node[] => ancestorsOf(word).filter(({ type }) => ENCLOSURE.test(type));

/** A variable in a function's body. */
const isLocal = (word: Node): boolean =>
  word.type === 'identifier' &&
  word.parent?.type !== 'attribute' &&
  enclosuresOf(word).some(
    ({ type, parent }) => type.endsWith('block') && /function|method|constructor/.test(parent?.type ?? ''),
  );

const isExport = (word: Form, suite: Suite): boolean =>
  word.is('name') ||
  suite.file.all.some((form) => form.is('member') && form.last.key === word.key && suite.importOf(form.first));

/** It is deprecated, and says that `successor` takes its place. */
function givesWay(word: Node, successor: string): boolean {
  let declaration = word.parent ?? word;
  while (declaration.parent && WRAPPER.test(declaration.parent.type)) declaration = declaration.parent;
  // What its members say is not about a class.
  const texts = /class|struct|interface/.test(word.parent?.type ?? '') ? [] : [declaration.text];
  for (
    let above = declaration.previousNamedSibling;
    above && PREAMBLE.test(above.type);
    above = above.previousNamedSibling
  )
    texts.push(above.text);
  const text = texts.join('\n');
  return /deprecat/i.test(text) && offsetsOf(successor, text).length > 0;
}
