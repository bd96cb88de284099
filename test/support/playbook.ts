import { relative } from 'node:path';
import { expect } from 'vitest';
import { defineAction, definePlugin, FixbookError, loadPlaybook, runPlaybook } from '../../runtime/index.js';
import { folder } from './project.js';

const closed = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/** A plugin named `t` whose actions touch nothing. `calls` lists what they were given. */
export function testPlugin() {
  const calls = [];
  const action = (input, output, standIn, run) =>
    defineAction({
      description: 'For tests.',
      effect: 'read',
      input,
      output: closed(output),
      standIn,
      run(given) {
        calls.push(given);
        return run(given);
      },
    });
  const counted = { ok: true, count: 2, status: 'clean', text: 'two', files: [{ path: 'a.ts' }, { path: 'b.md' }] };
  const actions = {
    echo: action(closed({ value: {} }, []), { value: {} }, { value: null }, ({ value = null }) => ({ value })),
    count: action(
      closed({ limit: { type: 'integer', minimum: 1 }, mode: { enum: ['fast', 'full'] } }, []),
      {
        ok: { type: 'boolean' },
        count: { type: 'integer' },
        status: { enum: ['clean', 'findings'] },
        text: { type: 'string' },
        files: { type: 'array', items: closed({ path: { type: 'string' } }) },
      },
      counted,
      () => counted,
    ),
    send: action(closed({ text: { type: 'string', description: 'What to send.' } }), {}, {}, () => ({})),
    fail: action(closed({ unless: { type: 'boolean' } }, []), {}, {}, ({ unless }) => {
      if (unless) return {};
      throw new FixbookError('boom', 'It broke.', { hint: 'Mend it.' });
    }),
  };
  return { plugin: definePlugin({ name: 't', actions }), calls };
}

export function dedent(text) {
  const [, indent = ''] = /^\n( *)/.exec(text) ?? [];
  return text.startsWith('\n') ? text.replaceAll(`\n${indent}`, '\n').slice(1).replace(/ +$/, '') : text;
}

/** Text is the playbook `main`. In a map, a key with no dot is a playbook's name, and any other is a path. */
function filesOf(sources) {
  return Object.entries(typeof sources === 'string' ? { main: sources } : sources).map(([name, text]) => [
    name.includes('.') ? name : `.fixbook/playbooks/${name}.yaml`,
    typeof text === 'string' ? dedent(text) : text,
  ]);
}

export function projectWith(sources) {
  const unmarked = (text) => (typeof text === 'string' ? text.replaceAll('‸', '') : text);
  return folder(Object.fromEntries(filesOf(sources).map(([path, text]) => [path, unmarked(text)])));
}

/** The errors of a playbook, or else its warnings. */
export async function problemsOf(sources, name = 'main') {
  const { root } = projectWith(sources);
  const problems = await loadPlaybook(name, { cwd: root, plugins: [testPlugin().plugin] }).then(
    ({ warnings }) => warnings,
    (error) => {
      if (!error.problems?.length) throw error;
      return error.problems;
    },
  );
  return problems.map((problem) => ({ ...problem, file: relative(root, problem.file) }));
}

/** Expects exactly these problems, each `[code, part of its hint]`, at the file, line and column of each ‸ in turn. */
export async function expectProblems(sources, expected, name = 'main') {
  const places = filesOf(sources)
    .sort(([one], [other]) => one.localeCompare(other))
    .flatMap(([file, text]) =>
      String(text)
        .split(/\r?\n/)
        .flatMap((line, row) =>
          [...line.replace('\uFEFF', '').matchAll(/‸/g)].map(
            ({ index }, marks) => `${file}:${row + 1}:${index - marks + 1}`,
          ),
        ),
    );
  expect(places).toHaveLength(expected.length);
  const problems = await problemsOf(sources, name);
  expect(
    problems.map(({ file, line, column, code, hint, message }) => ({
      at: `${file}:${line}:${column} ${code}`,
      hint,
      message,
    })),
  ).toEqual(
    expected.map(([code, hint], index) => ({
      at: `${places[index]} ${code}`,
      hint: expect.stringContaining(hint),
      message: expect.any(String),
    })),
  );
  return problems;
}

/** Runs a playbook. `path` is each state that it left, with the rule that fired, and `said` its lines of progress. */
export async function run(sources, { playbook = 'main', plugins = [], ...options } = {}) {
  const { plugin, calls } = testPlugin();
  const decisions = [];
  const result = await runPlaybook(playbook, {
    cwd: projectWith(sources).root,
    plugins: [plugin, ...plugins],
    onRecord: (record) => record.type === 'decision' && decisions.push(record),
    ...options,
  });
  const path = decisions.map(({ state, rule }) => (rule && rule !== 'default' ? `${state}.${rule}` : state));
  return { ...result, calls, decisions, path, said: decisions.flatMap(({ said = [] }) => said) };
}

/** A playbook that starts at the state `a` and has the outcome `done`. Each argument is one or more lines. */
export function withStates(states, sections = '') {
  const indented = dedent(states).trimEnd().replace(/^/gm, '  ');
  return `${dedent(sections)}\nstart: a\nstates:\n${indented}\n  done: { outcome: pass }\n`;
}
