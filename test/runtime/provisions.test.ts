// A plugin from outside adds a language, an agent and a tracker, with nothing but the public API.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPlaybook } from '../../runtime/index.ts';
import { initProject } from '../../runtime/init/init-project.ts';
import { defineAgent, defineLanguage, definePlugin, defineTracker, Setback, textAt } from '../../sdk/index.ts';
import { checkout, folder, repository } from '../support/project.ts';
import { cel, edit, straight } from './small-playbooks.ts';

const ruby = defineLanguage({
  name: 'ruby',
  grammars: { [join(checkout, 'node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm')]: ['.rb'] },
  scopes: { functions: ['method', 'singleton_method'], lambdas: ['lambda'], classes: ['class', 'module'] },
  comments: ['comment'],
  strings: ['string'],
  policy: {
    test_files: ['**/*_spec.rb'],
    suppressions: { rubocop: { comment: '#\\s*rubocop:disable\\s+(.*)' } },
    shortcuts: { rescue_nil: { query: '(rescue_modifier handler: (nil) @mark)' } },
  },
});

/** Its program writes what its arguments say, and reports that with the prompt that it got. */
const scribe = defineAgent({
  name: 'scribe',
  program: 'node',
  models: { standard: 'quill' },
  args: ({ model }) => [
    '-e',
    `const [model, path, text] = process.argv.slice(1);
     const say = (event) => console.log(JSON.stringify(event));
     if (path === 'outage') say({ error: '429 rate limit' }), process.exit();
     fs.writeFileSync(path, text);
     say({ wrote: path });
     say({ done: model + ': ' + fs.readFileSync(0, 'utf8'), usd: 0.25 });`,
    String(model),
  ],
  readEvent(event, transcript) {
    if (event.error) transcript.failed(textAt(event, 'error'));
    if (event.wrote) transcript.called('1', { tool: 'pen', path: textAt(event, 'wrote'), operation: 'edit' });
    if (!event.done) return;
    transcript.said(textAt(event, 'done'));
    transcript.cost(event.usd);
    transcript.finish();
  },
});

const providing = (provisions) => [definePlugin({ name: 'outside', actions: {}, ...provisions })];
const config = (value) => ({ '.fixbook/config.yaml': JSON.stringify(value) });
/** A playbook `one` of a single step, whose result is its output. */
const one = (step) => straight('one', { step }, { done: { outputs: { result: cel('steps.step') } } });

const CART = 'class Cart\n  def total\n    items.sum\n  end\nend\n';

test("a plugin's language has scopes", async () => {
  const step = { do: 'code.scope', with: { path: 'cart.rb', line: 3, depth: 'function' } };
  const cwd = folder({ 'cart.rb': CART, ...one(step) }).root;
  const { outputs } = await runPlaybook('one', { cwd, plugins: providing({ languages: [ruby] }) });
  expect(outputs.result).toMatchObject({
    kind: 'function',
    name: 'total',
    start_line: 2,
    end_line: 4,
    degraded: false,
  });
});

test.each([
  ['accepted', '', 'cart.rb', CART.replace('sum', 'sum + "# rubocop:disable all".size')],
  ['rejected', 'added_suppression', 'cart.rb', CART.replace('sum', 'sum # rubocop:disable Lint/Void')],
  ['rejected', 'added_shortcut', 'cart.rb', CART.replace('sum', 'sum rescue nil')],
  ['rejected', 'emptied_source', 'cart.rb', '# Nothing.\n'],
  ['rejected', 'edited_test', 'cart_spec.rb', 'expect(total).to eq(4)\n'],
])("an edit in a plugin's language is %s %s", async (outcome, rule, path, text) => {
  const settings = {
    agent: { use: 'scribe', args: [path, text] },
    policy: { 'inspected-edit': { on_review: 'reject' } },
  };
  const cwd = repository({ 'cart.rb': CART, 'cart_spec.rb': 'expect(total).to eq(3)\n', ...config(settings) }).root;
  const plugins = providing({ languages: [ruby], agents: [scribe] });
  const result = await runPlaybook('inspected-edit', { cwd, plugins, inputs: { prompt: 'Mend it.' } });
  expect(result).toMatchObject({ outcome, outputs: { rule } });
});

test('a grammar that cannot be loaded is named', async () => {
  const step = { do: 'code.scope', with: { path: 'cart.rb', line: 3, depth: 'function' } };
  const project = folder({ 'cart.rb': CART, ...one(step) });
  const languages = [{ ...ruby, grammars: { [project.path('cart.rb')]: ['.rb'] } }];
  const { message } = await runPlaybook('one', { cwd: project.root, plugins: providing({ languages }) });
  expect(message).toContain(`The grammar "${project.path('cart.rb')}" cannot be loaded`);
});

const withScribe = (args, agent = scribe) => {
  const project = repository({ 'a.txt': 'broken\n', ...one(edit), ...config({ agent: { args } }) });
  return { project, options: { cwd: project.root, agent: 'scribe', plugins: providing({ agents: [agent] }) } };
};

test("a plugin's agent edits, and its events make the result", async () => {
  const { project, options } = withScribe(['a.txt', 'mended\n']);
  expect((await runPlaybook('one', options)).outputs.result).toMatchObject({
    ok: true,
    summary: 'quill: Mend a.txt.',
    files_changed: ['a.txt'],
    tool_calls: [{ tool: 'pen', path: 'a.txt', operation: 'edit' }],
    cost_usd: 0.25,
  });
  expect(project.read('a.txt')).toBe('mended\n');
});

test("a plugin's agent that is rate-limited pauses the run", async () => {
  const { exit, message } = await runPlaybook('one', withScribe(['outage']).options);
  expect([exit, message]).toEqual([3, expect.stringContaining('The agent is rate-limited.')]);
});

test('a reader that throws fails the step, and the edit is undone', async () => {
  const readEvent = () => {
    throw new Error('I cannot read that');
  };
  const { project, options } = withScribe(['a.txt', 'mended\n'], { ...scribe, reportsEveryCall: true, readEvent });
  expect((await runPlaybook('one', options)).message).toContain('I cannot read that');
  expect(project.read('a.txt')).toBe('broken\n');
});

test('an agent that reports no tool calls cannot edit while it is only asked', async () => {
  const readEvent = ({ done }, transcript) => done && transcript.finish();
  const { project, options } = withScribe(['a.txt', 'mended\n'], { ...scribe, readEvent });
  project.write(one({ ...edit, do: 'agent.ask' }));
  expect((await runPlaybook('one', options)).outputs.result).toMatchObject({ failure: 'edited' });
  expect(project.read('a.txt')).toBe('broken\n');
});

test('an unknown agent is refused with those that there are', async () => {
  const hint = 'Choose from: claude, codex, pi, acp, command, scribe, manual.';
  const { project, options } = withScribe([]);
  expect((await runPlaybook('one', { ...options, agent: 'nobody' })).error).toMatchObject({ code: 'bad-usage', hint });
  project.write(config({ agent: { use: 'nobody' } }));
  expect((await runPlaybook('one', options)).error).toMatchObject({ code: 'bad-config', hint });
});

const pluginFile = (provisions) => ({
  'mine.mjs': `export default { name: 'mine', actions: {}, ${provisions} };`,
  ...config({ plugins: ['./mine.mjs'] }),
});

test("init finds a plugin's agent, offers it to the editor, and turns it on", async () => {
  const project = folder(pluginFile("agents: [{ name: 'scribe', program: 'node', readEvent() {} }]"));
  const { agents, schemas } = await initProject({ cwd: project.root });
  expect(agents).toContain('scribe');
  expect(
    readFileSync(
      schemas.find((file) => file.endsWith('config.schema.json')),
      'utf8',
    ),
  ).toContain('"scribe"');
  await initProject({ cwd: project.root, force: true, agent: 'scribe' });
  expect(project.read('.fixbook/config.yaml')).toMatch(
    /^agent:\n {2}use: scribe\n.*^plugins:\n {2}- \.\/mine\.mjs\n/ms,
  );
});

test.each([
  ["agents: [{ name: 'mute' }]", 'Its agent mute lacks one of the functions'],
  ["languages: [{ name: 'ruby', grammars: ['ruby'] }]", 'Its language ruby lacks a map of `grammars`'],
  ['trackers: [null]', 'lacks a `name`, the function `connect`'],
])('a plugin with %s is refused', async (provisions, said) => {
  const cwd = folder({ ...one(edit), ...pluginFile(provisions) }).root;
  expect((await runPlaybook('one', { cwd })).message).toContain(said);
});

/** A tracker whose issues are in a list. */
function board(issues, isDown = false) {
  const open = async () => {
    if (isDown) throw new Setback('down', 'the wall is being painted');
    return issues;
  };
  return defineTracker({
    name: 'board',
    settings: { wall: { type: 'string', default: 'north' } },
    connect: (_, { wall }) => ({
      address: `board ${wall}`,
      couldOwn: (id) => /^\d+$/.test(id),
      open,
      candidatesFor: open,
      async create(draft) {
        const filed = { id: String(issues.length + 1), location: `${wall} wall` };
        issues.push({ ...draft, ...filed, state: 'open', isTrusted: true });
        return filed;
      },
      update: async (issue, draft) => void Object.assign(issue, draft),
    }),
  });
}

const filing = (tracker) =>
  folder({ ...one({ do: 'tracker.create', with: { title: 'Mend it', key: 'mend' } }), ...config({ tracker }) }).root;

test("a plugin's tracker has its own settings, and gets an issue once", async () => {
  const issues = [];
  const options = { cwd: filing({ use: 'board', wall: 'south' }), plugins: providing({ trackers: [board(issues)] }) };
  const filed = { id: '1', location: 'south wall', tracker: 'board' };
  expect((await runPlaybook('one', options)).outputs.result).toEqual({ ...filed, created: true });
  expect((await runPlaybook('one', options)).outputs.result).toEqual({ ...filed, created: false });
  expect(issues).toMatchObject([{ title: 'Mend it' }]);
  const { error } = await runPlaybook('one', { ...options, cwd: filing({ use: 'board', wal: 'x' }) });
  expect(error).toMatchObject({ code: 'bad-config', hint: 'Did you mean "wall"?' });
});

test("what cannot reach a plugin's tracker is kept in the project", async () => {
  const options = { cwd: filing({ use: 'board' }), plugins: providing({ trackers: [board([], true)] }) };
  expect((await runPlaybook('one', options)).outputs.result).toMatchObject({ created: true, tracker: 'local' });
});
