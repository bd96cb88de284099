import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cheaplyChecked, healthFix, mend } from '../playbooks/health-fix/broken-project.ts';
import { ODD_NAMES } from '../plugins/git/workplace.ts';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';
import { repositoryWithAgent } from '../support/scripted-agent.ts';
import { needs } from '../support/tools.ts';
import { embark, JOURNEYS } from './journeys.ts';

const oddFiles = (suffix, text) => Object.fromEntries(ODD_NAMES.map((name) => [`${name}${suffix}`, text]));

/** Everything at once, and each in a committed and an uncommitted form. Gives the paths. */
function makeOdd(project) {
  project.write(oddFiles('.kept', 'one\ntwo\n'));
  symlinkSync('nowhere', project.path('dangling.kept'));
  symlinkSync(folder({ 'outside.txt': 'outside\n' }).root, project.path('outside.kept'));
  project.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    repository({ 'in.txt': 'in\n' }).root,
    'module.kept',
  );
  project.git('add', '--', '*.kept');
  project.git('commit', '--message', 'Oddities', '--', '*.kept', '.gitmodules');
  project.git('config', 'core.autocrlf', 'true');
  project.write({ ...oddFiles('.mine', 'one\r\ntwo\n'), 'a b.kept': 'one\r\ntwo\r\n', 'module.kept/in.txt': 'mine\n' });
  symlinkSync('a b.mine', project.path('link.mine'));
}

describe.each(Object.keys(JOURNEYS))('%s', (name) => {
  needs(...(JOURNEYS[name].needs ?? []))(
    'leaves odd names, symlinks, a submodule and CRLF files as they are, and can be undone among them',
    async () => {
      const project = embark(name);
      makeOdd(project);
      const withoutRecords = (files) => Object.entries(files).filter(([path]) => !path.startsWith('.fixbook/issues'));
      const odd = (files) => Object.entries(files).filter(([path]) => /\.(kept|mine)\b/.test(path));
      const [before, head] = [{ ...project.contents(), ...JOURNEYS[name].meanwhile }, project.git('rev-parse', 'HEAD')];

      const { json } = await project.start();
      expect(json.outcome, json.message).toBe(JOURNEYS[name].outcome);
      expect(odd(project.contents())).toEqual(odd(before));
      expect(project.git('diff', '--name-only', head, 'HEAD')).not.toMatch(/\.(kept|mine)|staged|edited/);

      expect((await fixbook(project, ['undo', 'last'])).exit).toBe(0);
      expect([withoutRecords(project.contents()), project.git('rev-parse', 'HEAD')]).toEqual([
        Object.entries(before),
        head,
      ]);
    },
  );
});

test('tsc errors in files with odd names are found, fixed and committed', async () => {
  // tsc itself takes a backslash for a slash, and cannot open that file.
  const paths = ODD_NAMES.filter((name) => !name.includes('\\')).map((name) => `src/${name}.ts`);
  const sources = (text) => Object.fromEntries(paths.map((path) => [path, text]));
  const compilerOptions = { strict: true, noEmit: true, types: [], lib: ['es5'], noUnusedLocals: true };
  const project = repositoryWithAgent(
    {
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'src/b.ts': 'export const b = 1;\n',
      ...sources("import { b } from './b';\nexport const a = 1;\n"),
    },
    null,
  );
  project.install('typescript');
  const { json } = await fixbook(project, ['run', 'health-fix', '--json']);
  expect(json, json.message).toMatchObject({ outcome: 'pass', outputs: { initial: paths.length } });
  expect(project.git('show', '-z', '--format=', '--name-only').split('\0').slice(0, -1).sort()).toEqual(paths.sort());
});

needs('ruff', 'ty')('Python files with odd names are reviewed and fixed under those names', async () => {
  const paths = ODD_NAMES.map((name) => `${name}.py`).sort();
  const project = repository({
    'ruff.toml': 'lint.select = ["F"]\n',
    ...Object.fromEntries(paths.map((path) => [path, 'import os\nx: int = ""\n'])),
  });
  const filesOf = async (tool, ...flags) => {
    const { json } = await fixbook(project, ['run', 'diagnostic-review', '--json', ...flags]);
    expect(json.outcome, json.message).toBe('fail');
    return json.outputs.findings.flatMap((one) => (one.tool === tool ? one.file : [])).sort();
  };
  expect([await filesOf('ruff', 'lint'), await filesOf('ty')]).toEqual([paths, paths]);
  expect(await filesOf('ty', '--path=-rf.py', '--path=[a].py')).toEqual(['-rf.py', '[a].py']);

  const { json } = await fixbook(project, ['run', 'health-fix', '--error-source', 'ruff', '--json']);
  expect(json, json.message).toMatchObject({ outcome: 'pass', outputs: { initial: paths.length } });
});

test('a check and an agent that each print 1 GB are cut short, and the journal stays small', async () => {
  const flood = 'yes "$(printf %0999d 0)" | head -c 1000000000';
  const project = cheaplyChecked([mend('a', 'b')]);
  const [node, script] = project.agent.settings.command;
  const agent = { use: 'command', command: ['sh', '-c', `${flood}; exec "$0" "$1"`, node, script] };
  const checks = { types: `[ -e .git/flooded ] || { : > .git/flooded; ${flood}; echo; }; ./check.sh` };
  project.write({ '.fixbook/config.yaml': JSON.stringify({ agent, checks }) });
  project.git('commit', '--all', '--message', 'Flood');

  const { json } = await healthFix(project);
  expect(json, json.message).toMatchObject({ outcome: 'pass' });
  expect(project.agent.edits()[0].prompt).toContain('printed more than can be read');
  expect(project.read(`.git/fixbook/runs/${json.run}/journal.jsonl`).length).toBeLessThan(2 ** 20);
});

test('two runs that start together take turns, and the second finds nothing left to do', async () => {
  const project = embark('health-fix');
  const commits = Number(project.git('rev-list', '--count', 'HEAD'));
  const results = (await Promise.all([project.start(), project.start()])).map(({ json }) => json);
  expect(results.map(({ outcome, outputs }) => [outcome, outputs.initial]).sort()).toEqual([
    ['pass', 0],
    ['pass', 2],
  ]);
  expect(Number(project.git('rev-list', '--count', 'HEAD'))).toBe(commits + 1);
});
