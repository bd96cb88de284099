import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { check, runPlaybook } from '../../runtime/index.js';
import { ejectPlaybook } from '../../runtime/workbench/eject-playbook.js';
import { copiesOf } from '../../runtime/workbench/playbook-copies.js';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

const procedure = (name) => ({
  [`${name}/${name}.yaml`]: `playbook: ${name}\nformat: 1\ndescription: Speaks.\nstart: speak\nphases:\n  main: { description: All., file: "phases/main.yaml" }\n`,
  [`${name}/phases/main.yaml`]:
    'templates:\n  words: { file: ../prompts/words.md }\nstates:\n  speak: { outcome: pass, say: "${{ templates.words }}" }\n',
  [`${name}/prompts/words.md`]: `Of ${name}.`,
});

test('two playbooks whose phases and prompts have the same names are copied side by side, and run', async () => {
  const [home, project] = [folder({ ...procedure('one'), ...procedure('two') }), folder()];
  for (const name of ['one', 'two']) {
    const copies = copiesOf(
      home.path(`${name}/${name}.yaml`),
      project.path(`.fixbook/playbooks/${name}.yaml`),
      home.root,
    );
    project.write(Object.fromEntries(copies.map(({ file, text }) => [relative(project.root, file), text])));
  }
  expect((await runPlaybook('one', { cwd: project.root })).message).toBe('Of one.');
  expect((await runPlaybook('two', { cwd: project.root })).message).toBe('Of two.');

  const { stdout } = await fixbook(project, ['show', 'one']);
  expect(stdout).toContain('speak: # from .fixbook/playbooks/phases/one/main.yaml:4');
});

test('every built-in playbook can be ejected into one project, which then passes check', async () => {
  const { root } = folder();
  for (const name of builtInFolder.names()) ejectPlaybook(name, root);
  const { problems, playbooks } = await check({ cwd: root });
  expect(problems).toEqual([]);
  expect(playbooks.filter(({ file }) => !file.startsWith(root))).toEqual([]);
}, 120_000);

test('no two built-in files of types share a name, since a copy is as near to one as to the other', () => {
  const names = builtInFolder.typeFiles().flatMap((file) => Object.keys(parse(readFileSync(file, 'utf8'))));
  expect(names).toContain('Measurement');
  expect(names).toEqual([...new Set(names)]);
});
