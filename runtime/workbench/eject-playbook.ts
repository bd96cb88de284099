import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { schemaLineFor } from '../editor/schema-line.js';
import { BUILT_IN_PLAYBOOKS, playbookFolderOf } from '../project/project.js';
import { type Copy, copiesOf } from './playbook-copies.js';

/** Copies a built-in playbook and its files into the project, and returns the copies. It never overwrites one. */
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
  // A prompt that is already there is the user's, and the copy uses it.
  const copies = copiesOf(original, target, BUILT_IN_PLAYBOOKS).filter(
    ({ file, isPrompt }) => !(isPrompt && existsSync(file)),
  );
  const taken = [...copies.map(({ file }) => file), join(folder, `${newName}.yml`)].find((file) => existsSync(file));
  if (taken)
    throw new FixbookError('file-exists', `${taken} already exists.`, {
      hint: 'Move it away, or eject under another name with --as.',
    });

  const headed = ({ file, text, isPrompt }: Copy): string => {
    if (isPrompt) return text;
    if (file !== target) return `${schemaLineFor(root, 'phase', file)}\n${text}`;
    return `${schemaLineFor(root, 'playbook', file)}\n${text.replace(/^playbook: .*/m, `playbook: ${newName}`)}`;
  };
  // The playbook comes last, so that it is never there without its files.
  for (const copy of copies.toReversed()) {
    mkdirSync(dirname(copy.file), { recursive: true });
    writeFileSync(copy.file, headed(copy), { flag: 'wx' });
  }
  return copies.map(({ file }) => file);
}
