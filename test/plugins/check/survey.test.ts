import { expect, test } from 'vitest';
import { defineAction, definePlugin, type Survey, shell } from '../../../sdk/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const FILES = {
  'package.json': JSON.stringify({ workspaces: ['web'], scripts: { lint: 'make types' } }),
  'web/package.json': JSON.stringify({ name: 'web' }),
  Makefile: 'TSC := tsc # the compiler\ntypes: ; cd web && $(TSC) --noEmit\n',
};

async function surveyOf(files, config) {
  let survey: Survey | undefined;
  const ask = defineAction({
    description: 'Takes the survey.',
    effect: 'read',
    input: { type: 'object' },
    output: { type: 'object' },
    standIn: {},
    async run(_input, context) {
      survey = await context.survey();
      return {};
    },
  });
  const { root } = folder(files);
  await act(definePlugin({ name: 'mine', actions: { ask } }), 'ask', {}, { root, config });
  return { root, survey };
}

test('any plugin can follow a command to its tool, and list the packages', async () => {
  const { root, survey } = await surveyOf(FILES);
  expect(survey.follow(['npm', 'run', 'lint'].map(shell.word), root)).toMatchObject([
    { command: 'tsc --noEmit', folder: `${root}/web`, trail: [{ name: 'lint' }, { name: 'types' }] },
  ]);
  expect(survey.packagesIn(root)).toMatchObject([{ name: 'web', language: 'javascript' }]);
});

test.each([
  ['tsc+own', ['tsc', './verify']],
  ['echo "a" + npm test', ['echo "a"', 'npm test']],
  ["grep 'a+tsc' x", ["grep 'a+tsc' x"]],
  ['echo "a\\"+npm test"', ['echo "a\\"+npm test"']],
  ['echo $(expr 1 + node b)', ['echo $(expr 1 + node b)']],
])('%s is split only where a shell would see no quote or bracket open', async (entry, commands) => {
  const { survey } = await surveyOf({}, { checks: { own: './verify' } });
  expect(survey.commandsOf([entry]).map(({ command }) => command)).toEqual(commands);
});
