import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { suggest } from '../../engine/errors/suggest.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { child, entriesOf, locatedText } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { schemaLineFor } from '../editor/schema-line.js';
import { playbookFolderOf } from '../project/project.js';

/** Copies a built-in playbook and its prompts into the project, and returns the files. It never overwrites one. */
export function ejectPlaybook(name: string, root: string, newName = name): string[] {
  const [original] = builtInFolder.filesNamed(name);
  if (!original)
    throw new FixbookError('unknown-playbook', `There is no built-in playbook "${name}".`, {
      hint: suggest(name, builtInFolder.names()),
    });
  if (!/^[\w-]+$/.test(newName))
    throw new FixbookError('bad-usage', `"${newName}" cannot be a playbook's name.`, {
      hint: 'Use letters, digits, _ and -.',
    });

  const folder = playbookFolderOf(root);
  const target = join(folder, `${newName}.yaml`);
  const taken = [target, join(folder, `${newName}.yml`)].find((file) => existsSync(file));
  if (taken)
    throw new FixbookError('file-exists', `${taken} already exists.`, {
      hint: 'Move it away, or eject under another name with --as.',
    });

  const text = readText(original);
  const templates = [...entriesOf(child(readYaml(original, text, new Problems()), 'templates')).values()];
  const copyOf = (path: string): string => join(folder, 'prompts', basename(path));
  // A prompt that is already there is the user's, and the copy uses it.
  const prompts = templates
    .flatMap((template) => locatedText(child(template, 'file')) ?? [])
    .filter((path) => !existsSync(copyOf(path)));
  const body = text
    .replace(/^# yaml-language-server:.*\n/, '')
    .replace(/^playbook: .*/m, `playbook: ${newName}`)
    .replaceAll('file: ../prompts/', 'file: prompts/');
  const copies = new Map([
    ...prompts.map((path) => [copyOf(path), readText(join(dirname(original), path))] as const),
    [target, `${schemaLineFor(root, 'playbook', target).trimEnd()}\n${body}`],
  ]);
  for (const [file, content] of copies) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx' });
  }
  return [...copies.keys()].reverse();
}
