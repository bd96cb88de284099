import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { packagePath } from '../../engine/package-path.js';
import { readText } from '../../engine/source/read-text.js';
import { foldersUpToRepository } from '../../sdk/setup/locate-tool.js';
import { replaceFile } from '../../workspace/files/replace-file.js';

export type SchemaKind = 'playbook' | 'phase' | 'scenario' | 'config' | 'recipe';

export function schemaFileName(kind: string): string {
  return `${kind}.schema.json`;
}

export function schemaCopiesOf(root: string): string {
  return join(root, '.fixbook', 'schemas');
}

/** An install outside the repository does not count, since a teammate would not have it. */
export function installedSchemasOf(root: string): string | undefined {
  return foldersUpToRepository(root)
    .map((folder) => join(folder, 'node_modules', 'fixbook', 'schemas'))
    .find((folder) => existsSync(folder));
}

/**
 * The comment, with no line end, that shows an editor the schema of `file`. It holds a relative path, so it works
 * offline and in any clone. A project that has not installed fixbook is given a copy of the schema, if it has none.
 */
export function schemaLineFor(root: string, kind: SchemaKind, file: string): string {
  const installed = installedSchemasOf(root);
  const schema = join(installed ?? schemaCopiesOf(root), schemaFileName(kind));
  if (!installed && !existsSync(schema)) replaceFile(schema, readText(packagePath('schemas', schemaFileName(kind))));
  const path = relative(dirname(resolve(root, file)), schema).replaceAll(sep, '/');
  return `# yaml-language-server: $schema=${encodeURI(path.startsWith('../') ? path : `./${path}`)}`;
}
