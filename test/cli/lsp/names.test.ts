import { expect, test } from 'vitest';
import { folder } from '../../support/project.ts';
import { startEditor } from './editor.ts';

const BASE = '.fixbook/playbooks/base.yaml';
const HEIR = '.fixbook/playbooks/heir.yaml';
const PART = '.fixbook/playbooks/part.yaml';
const PROMPT = '.fixbook/playbooks/prompts/ask.md';
const base = `policy:
  # How often to try.
  rounds: 3
  limits: { files: 5, lines: 90 }
vars:
  now: { errors: 0 }
conditions:
  spent: vars.now.errors > policy.rounds
templates:
  ask: { file: prompts/ask.md, params: [found] }
start: measure
states:
  measure:
    do: check.run
    with: { sources: [lint] }
    say: \${{ templates.ask(result.diagnostics) }}
    next:
      clean: { when: result.clean, to: done }
      dirty: { to: hand-over }
  hand-over:
    call: part
    with: { mode: quick }
    next: done
  done: { outcome: pass }
`;
const files = {
  [BASE]: base,
  [PROMPT]: 'Fix these.\n',
  [PART]: `description: Does a part of it.
inputs:
  mode: { enum: [quick, slow], description: How hard to try. }
policy: { depth: 1 }
start: end
states:
  end: { outcome: handed, outputs: { count: 1 } }
`,
};
const STATES = ['measure', 'hand-over', 'done'];
const some = (...labels) => expect.arrayContaining(labels);
const heir = (rest) => `extends: base\n${rest}`;
const inState = (name, rest) => heir(`states:\n  ${name}:\n    ${rest}`);
const saying = (expression) => inState('measure', `say: \${{ ${expression}`);

async function expectLabels(path, cases) {
  const editor = await startEditor(folder(files).root);
  for (const [text, labels] of cases) expect.soft(await editor.labels(path, text), text).toEqual(labels);
  expect(editor.heard.errors).toEqual([]);
  return editor;
}

test('keys and names are completed in a half-typed override, inherited ones too', async () => {
  const editor = await expectLabels(HEIR, [
    ['extends: ‸', some('base', 'health-fix')],
    [heir('pol‸'), some('policy', 'states', 'waive')],
    [heir('policy:\n  ‸'), ['rounds', 'limits']],
    [heir('policy:\n  rounds: 1\n  l‸\nvars: {}'), ['limits']],
    [heir('policy:\n  limits: { ‸'), ['files', 'lines']],
    [heir('states:\n  ‸\n'), STATES],
    [heir('lock: ‸'), ['at_start', 'on_write']],
    [heir('invariants:\n  safe: { before: [done, ‸'), some('measure.clean', 'part/end', 'git.commit')],
    [inState('measure', 'on_‸\n    say: hi'), some('on_error', 'each')],
    [inState('measure', 'on_error: ‸'), ['false', ...STATES]],
    [inState('measure', 'next:\n      ‸'), ['clean', 'dirty']],
    [inState('measure', 'next:\n      mine: { before: ‸, to: done }'), ['clean', 'dirty']],
    [inState('measure', 'next:\n      mine: { to: "d‸'), STATES],
    [inState('measure', 'set:\n      ‸'), ['now']],
    [inState('extra', 'do: git.‸'), some('git.commit')],
    [inState('extra', 'do: git.commit\n    with:\n      ‸'), some('message')],
    [inState('extra', 'do: git.commit\n    with:\n      message: ‸'), []],
    [inState('hand-over', 'with:\n      ‸'), ['mode']],
    [inState('hand-over', 'with: { mode: ‸ }'), ['quick', 'slow']],
    [inState('hand-over', 'policy: { ‸ }'), ['depth']],
    [heir('vars: { a: [1\ndescription: "open\nstart: ‸\nhalf\n'), STATES],
    [heir('# start: ‸'), []],
  ]);
  expect(await editor.accept(HEIR, heir('policy:\n  ro‸'), 'rounds')).toBe(heir('policy:\n  rounds: '));
  expect(await editor.accept(HEIR, heir('policy:\n  r‸o: 1'), 'rounds')).toBe(heir('policy:\n  rounds: 1'));
});

test('expressions are completed by the types that the checker has there', async () => {
  const editor = await expectLabels(HEIR, [
    [saying('‸'), some('vars', 'result', 'conditions', 'size', 'has')],
    [saying('policy.‸ }}'), ['rounds', 'limits']],
    [saying('1 + size([vars.now.‸'), some('errors', 'keys')],
    [saying('true ? steps.‸'), STATES],
    [saying("steps['ha‸"), STATES],
    [saying("steps['hand-over'].outputs.?‸"), some('count')],
    [saying("steps['hand-over'].outcome == '‸"), ['handed']],
    [saying('result.diagnostics.filter(d, d.‸'), some('file', 'line')],
    [saying('result.diagnostics.‸'), expect.not.arrayContaining(['trim'])],
    [saying("policyOf('part').‸"), some('depth')],
    [saying('templates.‸'), ['ask']],
    [saying('1 + }} and ${{ vars.‸'), ['now']],
    [saying('true ? vars.‸ : 1 }}'), ['now']],
    [saying('1 }} vars.‸'), []],
    [saying("'vars.‸"), []],
    [inState('measure', 'say: |\n      First.\n      ${{ vars.‸\n      Last.\n    on_error: done'), ['now']],
    [inState('measure', 'next:\n      clean:\n        when: result.clean && conditions.‸'), ['spent']],
    [inState('measure', 'next:\n      clean: { when: { fact: vars.‸'), ['now']],
    [heir('vars:\n  first: ${{ ‸'), expect.not.arrayContaining(['result'])],
  ]);
  expect(await editor.accept(HEIR, saying('steps.ha‸ }}'), 'hand-over')).toBe(saying("steps['hand-over'] }}"));
  expect(await editor.labels(PROMPT, 'Fix ${{ found[0].‸\nnow.')).toEqual(some('file', 'message'));
});

test("a built-in playbook's private names, which `check` warns of, are not offered", async () => {
  const editor = await startEditor(folder(files).root);
  for (const [rest, offered, hidden] of [
    ['before:\n  ‸', 'commit', 'ask_reviewer'],
    ['states:\n  ‸', 'commit', 'confirm_again'],
    ['after:\n  ‸', 'decide_commit.wanted', 'confirm_again.holds'],
    ['states:\n  commit:\n    set:\n      ‸', 'fixed', 'unaccepted'],
    ['states:\n  commit:\n    say: ${{ vars.‸ }}', 'fixed', 'unaccepted'],
    ['states:\n  commit:\n    say: ${{ steps.‸ }}', 'judge', 'confirm_again'],
    ['states:\n  mine:\n    call: ‸', 'measure-errors', 'work-on-branch'],
  ]) {
    const labels = await editor.labels(HEIR, `extends: health-fix\n${rest}`);
    expect.soft([labels.includes(offered), labels.includes(hidden)], rest).toEqual([true, false]);
  }
});

test('the config and scenarios are completed from the playbooks that they name', async () => {
  const editor = await expectLabels('.fixbook/config.yaml', [
    ['bud‸', some('budget', 'policy')],
    ['policy:\n  ‸', some('base', 'health-fix')],
    ['policy:\n  base:\n    limits:\n      ‸', ['files', 'lines']],
  ]);
  const scenario = (rest) => editor.labels('.fixbook/a.test.yaml', `playbook: base\nscenarios:\n  one:\n    ${rest}`);
  expect(await scenario('given:\n      ‸')).toEqual(some('measure', 'check.run', 'part', 'part/end'));
  expect(await scenario('given:\n      measure: [{ ‸')).toEqual(some('clean', 'diagnostics'));
  expect(await scenario('expect: { rules: [‸] }')).toEqual(some('measure.dirty'));
  expect(await scenario('expect: { outcome: ‸ }')).toEqual(['pass', 'error']);
});

test('hover explains a name, and definition leads to it', async () => {
  const editor = await startEditor(folder(files).root);
  for (const [text, shown] of [
    [heir('policy: { rou‸nds: 1 }'), /How often to try.*rounds: 3.*base.yaml:3/s],
    [saying('policy.rou‸nds }}'), /a number.*How often to try/s],
    [saying('result.cle‸an }}'), /`clean`: true or false\n\n\w/],
    [saying('pl‸ural(1, "a") }}'), /plural\(number, text, text\?\).*The count and its noun/s],
    [heir('start: ‸measure'), /measure:\n {2}do: check.run/],
    [inState('extra', 'call: pa‸rt'), /Does a part of it/],
    [inState('extra', 'do: git.co‸mmit'), /With: .*`message`/],
    [inState('hand-over', 'with: { mo‸de: slow }'), /How hard to try/],
    [inState('measure', 'ea‸ch: []'), /repeated for every `item`/],
  ])
    expect.soft(await editor.hover(HEIR, text), text).toMatch(shown);

  for (const [text, places] of [
    ['extends: ba‸se', [`${BASE}: policy:`]],
    [heir('start: hand-‸over'), [`${BASE}: hand-over:`]],
    [inState('mea‸sure', 'say: hi'), [`${BASE}: measure:`]],
    [inState('measure', 'next: { di‸rty: { to: done } }'), [`${BASE}: dirty: { to: hand-over }`]],
    [inState('hand-over', 'with: { mo‸de: slow }'), [expect.stringContaining(`${PART}: mode:`)]],
    [inState('extra', 'do: git.co‸mmit'), ['fixbook/docs/actions.md: ### git.commit']],
    [heir('templates:\n  mine: { file: prompts/a‸sk.md }'), [`${PROMPT}: Fix these.`]],
    [saying('conditions.sp‸ent }}'), [`${BASE}: spent: vars.now.errors > policy.rounds`]],
    [saying('policy.limits.li‸nes }}'), [`${BASE}: lines: 90 }`]],
    [`${saying('policy.rou‸nds + 1 }} more')}\npolicy:\n  rounds: 9`, [`${HEIR}: rounds: 9`, `${BASE}: rounds: 3`]],
    [heir('policy:\n  ‸rounds: 1\n  half\nvars: {}'), [`${BASE}: rounds: 3`]],
    [heir('start: no‸where'), []],
  ])
    expect.soft(await editor.definition(HEIR, text), text).toEqual(places);

  const override = 'extends: health-fix\npolicy:\n  pu‸sh: true\n';
  expect(await editor.definition('.fixbook/playbooks/health-fix.yaml', override)).toEqual([
    expect.stringMatching(/^fixbook\/playbooks\/health-fix\/.*yaml: push: false/),
  ]);
  expect(editor.heard.errors).toEqual([]);
});

test('phases, steps, insertions, retries, branches and text blocks are known like the rest', async () => {
  const PHASE = '.fixbook/playbooks/phases/verify.yaml';
  const phase = (last) => `vars: { notes: [] }
states:
  verify:
    steps:
      - { name: tests, do: test.run, with: { command: npm test } }
      - ${last}
    next: done
`;
  const editor = await startEditor(
    folder({
      [BASE]: 'phases:\n  proof: { file: phases/verify.yaml }\nstart: verify\nstates:\n  done: { outcome: pass }\n',
      [PHASE]: phase('say: Tested.'),
    }).root,
  );
  for (const [path, text, labels] of [
    [PHASE, '‸', expect.not.arrayContaining(['start'])],
    [PHASE, phase('‸'), some('name', 'if', 'do')],
    [PHASE, phase('if: steps.‸'), ['done', 'verify', 'tests'].sort()],
    [PHASE, phase('{ if: "!steps.tests.‸'), some('passed')],
    [PHASE, phase('append: { ‸ }'), ['notes']],
    [PHASE, phase('say: [{ if: vars.‸ }]'), ['notes']],
    [PHASE, phase('say: ${{ for one in [{"a":1}] }} ${{ one.‸'), some('a')],
    [
      PHASE,
      phase('{ do: agent.edit, retry: { times: 2, until: run.dry_run }, with: { prompt: "${{ retry.‸'),
      some('feedback'),
    ],
    [PHASE, phase('{ do: test.run, retry: { times: 2, until: result.‸'), some('passed')],
    [PHASE, phase('branches: { one: { do: git.commit, with: { ‸'), some('message')],
    [PHASE, phase('{ branches: { one: { do: check.run } }, say: "${{ result.one.‸'), some('clean')],
    [PHASE, phase('{ ask: Why?, say: "${{ result.‸'), some('answer')],
    [PHASE, phase('on_error: { to: ‸ }'), some('done')],
    [HEIR, heir('after:\n  ‸'), some('verify', 'tests', 'verify.default')],
    [HEIR, heir('before:\n  done:\n    - do: git.commit\n      with: { ‸'), some('message')],
    [HEIR, inState('tests', 'with:\n      ‸'), some('command')],
    [HEIR, inState('extra', 'phase: ‸'), ['proof']],
  ])
    expect.soft((await editor.labels(path, text)).sort(), text).toEqual(labels);
  expect(await editor.definition(HEIR, inState('te‸sts', 'say: hi'))).toEqual([
    `${PHASE}: tests, do: test.run, with: { command: npm test } }`,
  ]);
  editor.close(HEIR);
  editor.type(PHASE, phase('if: steps.tests.pased'));
  expect(await editor.problems()).toEqual(['verify.yaml unknown-field: pased']);
});

test.each(['[phases/a.yaml, "phases/b.yaml"]', '\n      - phases/a.yaml # The first.\n      - phases/b.yaml'])(
  'each file of a phase is checked with its playbook: %j',
  async (files) => {
    const SECOND = '.fixbook/playbooks/phases/b.yaml';
    const main = `start: done\nphases:\n  all:\n    file: ${files}\n`;
    const editor = await startEditor(
      folder({
        [BASE]: main,
        '.fixbook/playbooks/phases/a.yaml': 'states: { done: { outcome: pass } }',
        [SECOND]: 'vars: { last: 0 }',
      }).root,
    );
    expect(await editor.definition(BASE, main.replace('b.yaml', 'b.ya‸ml'))).toEqual([`${SECOND}: vars: { last: 0 }`]);
    editor.close(BASE);
    editor.type(SECOND, 'vars: { last: "${{ run.di }}" }');
    expect(await editor.problems()).toEqual(['b.yaml unknown-field: di']);
  },
);

test('types are completed and lead to their files, and give a policy key its choices', async () => {
  const TYPES = '.fixbook/playbooks/types/team.yaml';
  const typed = `${base.replace('rounds: 3', 'rounds: 3\n  commit: own')}schema:\n  policy: { commit: own | none }\n`;
  const editor = await startEditor(folder({ ...files, [BASE]: typed, [TYPES]: 'Owner: { team: string! }\n' }).root);
  const declaring = (type) => heir(`vars: { who: null }\nschema:\n  vars:\n    who: ${type}`);
  for (const [path, text, labels] of [
    [HEIR, heir('policy:\n  commit: ‸'), ['own', 'none']],
    [HEIR, heir('schema:\n  vars:\n    ‸'), ['now']],
    [HEIR, heir('inputs:\n  a: { type: ‸'), some('Owner', 'string')],
    [HEIR, heir('inputs:\n  a: { description: ‸'), []],
    [HEIR, declaring('list<‸'), some('Owner', 'Diagnostic')],
    [HEIR, declaring('result<‸>'), some('check.run')],
    [HEIR, `${declaring('Owner')}\nprogress:\n  a: \${{ vars.who.‸`, some('team')],
    ['.fixbook/config.yaml', 'policy:\n  base: { commit: ‸ }', ['own', 'none']],
    [TYPES, 'Owner: { team: string! }\nAll: list<‸>', some('Owner')],
  ])
    expect.soft(await editor.labels(path, text), text).toEqual(labels);
  expect(await editor.definition(HEIR, declaring('list<Ow‸ner>'))).toEqual([`${TYPES}: Owner: { team: string! }`]);
  editor.close('.fixbook/config.yaml');
  editor.close(HEIR);
  editor.type(PART, files[PART].replace('inputs:', 'inputs:\n  owner: Owner'));
  editor.type(TYPES, 'Owner: { team: Nobody }\n');
  expect(await editor.problems()).toEqual(['team.yaml wrong-value: Nobody']);
});

test('a policy package is served like the project, and definition leads through its layer', async () => {
  const [SHARED, TEAM] = ['team/playbooks/base.yaml', 'team/config.yaml'];
  const { root } = folder({
    ...files,
    [BASE]: 'extends: base\n',
    [SHARED]: base.replace('prompts/', '../../.fixbook/playbooks/prompts/'),
    [TEAM]: 'budget: { usd: 1 }\n',
    '.fixbook/config.yaml': 'extends: ./team\n',
  });
  const editor = await startEditor(root);
  expect(await editor.definition(BASE, heir('policy: { rou‸nds: 1 }'))).toEqual([`${SHARED}: rounds: 3`]);
  expect(await editor.definition(BASE, 'extends: ba‸se')).toEqual([`${SHARED}: policy:`]);
  expect(await editor.definition('.fixbook/config.yaml', 'extends: ./te‸am')).toEqual([`${TEAM}: budget: { usd: 1 }`]);
  expect(await editor.labels(TEAM, 'policy:\n  base:\n    ‸')).toEqual(['rounds', 'limits']);
  editor.type(TEAM, 'budget: { usdd: 1 }\n');
  expect(await editor.problems()).toEqual(['config.yaml unknown-key: usdd']);
});

test('no request fails as a playbook is typed', async () => {
  const editor = await startEditor(folder(files).root);
  for (let end = 0; end < base.length; end += 7) await editor.labels(BASE, `${base.slice(0, end)}‸`);
  expect(editor.heard).toMatchObject({ errors: [], stderr: '' });
  expect(await editor.quit()).toBe(0);
});
