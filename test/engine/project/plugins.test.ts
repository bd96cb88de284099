import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.js';
import { expectProblems, projectWith } from '../../support/playbook.js';
import { checkout } from '../../support/project.js';

const PLUGIN = `
  import { defineAction, definePlugin, defineSettings, FixbookError } from 'fixbook';
  const settings = defineSettings('notify', { type: 'object', properties: { channel: { type: 'string' } } });
  const post = defineAction({
    description: 'Refuses to post.',
    effect: 'read',
    input: { type: 'object', properties: { text: { type: 'string' } } },
    output: { type: 'object' },
    standIn: {},
    run({ text }, context) {
      throw new FixbookError('refused', text + ' to ' + context.settings(settings).channel);
    },
  });
  export default definePlugin({ name: 'notify', actions: { post }, settings: [settings] });`;
const main = `
  start: a
  states:
    a: { do: notify.post, with: { text: hello }, on_error: b, next: c }
    b: { outcome: caught, say: "\${{ error.code }}: \${{ error.message }}" }
    c: { outcome: pass }`;
const configNaming = (plugin) => ({ main, '.fixbook/config.yaml': `plugins: [${plugin}]\nnotify: { channel: ops }\n` });
const CAUGHT = { outcome: 'caught', message: 'refused: hello to ops' };

test('a plugin can import fixbook in a project that has not installed it', async () => {
  const project = projectWith({ ...configNaming('./tools/notify.mjs'), 'tools/notify.mjs': PLUGIN });
  const { json, stderr } = await fixbook(project, ['run', 'main', '--json', '--quiet']);
  expect([json, stderr]).toMatchObject([CAUGHT, '']);
});

test('a plugin uses the fixbook that the project has installed', async () => {
  const project = projectWith({
    ...configNaming('tools/notify.mjs'),
    'tools/notify.mjs': PLUGIN.replace("text + ' to '", "text + suffix + ' to '").replace(
      '{ defineAction,',
      '{ suffix, defineAction,',
    ),
    'node_modules/fixbook/package.json': '{ "name": "fixbook", "type": "module", "exports": "./index.js" }',
    'node_modules/fixbook/index.js': "export * from './dist/index.js';\nexport const suffix = '!';",
  });
  symlinkSync(`${checkout}/dist`, project.path('node_modules/fixbook/dist'));
  const { json } = await fixbook(project, ['run', 'main', '--json']);
  expect(json).toMatchObject({ ...CAUGHT, message: 'refused: hello! to ops' });
});

test('a plugin can be a package that only import can load', async () => {
  const project = projectWith({
    ...configNaming('fixbook-notify'),
    'node_modules/fixbook-notify/package.json': '{ "type": "module", "exports": { "import": "./index.js" } }',
    'node_modules/fixbook-notify/index.js': PLUGIN,
  });
  expect((await fixbook(project, ['run', 'main', '--json'])).json).toMatchObject(CAUGHT);
});

const action = (input) => `{ effect: 'read', input: ${input}, output: {}, standIn: {}, run() {} }`;

test.each([
  ['is missing', undefined, 'no such file or package', 'install the package'],
  ['throws', 'throw new Error("No token.")', 'No token.', 'Correct the plugin'],
  ['exports nothing', 'export const x = 1', 'no default export', 'export default'],
  ["takes a built-in's name", 'export default { name: "git", actions: {} }', 'Two plugins', 'Rename'],
  [
    'has half an action',
    'export default { name: "n", actions: { a: { run() {} } } }',
    'lacks an `effect`',
    'defineAction',
  ],
  [
    'has a bad schema',
    `export default { name: "n", actions: { a: ${action('{ type: "text" }')} } }`,
    'input of n.a',
    'Correct the plugin',
  ],
])('a plugin that %s is reported at its line of the config', async (_, source, cause, hint) => {
  const files = { main, '.fixbook/config.yaml': 'plugins:\n  - ‸./p.mjs\n', ...(source && { 'p.mjs': source }) };
  const [{ message }] = await expectProblems(files, [['bad-plugin', hint]]);
  expect(message).toContain(cause);
});
