import { expect, test } from 'vitest';
import { expectProblems, run, withStates } from '../../support/playbook.ts';

const limits = withStates('a: { next: done }', 'policy: { own: 1, overridden: 1, configured: 1, set: 1 }');

test("policyOf() gives a playbook's policy with its override, the config and --set, wherever it is read", async () => {
  const read = "policyOf('limits')";
  const result = await run(
    {
      base: limits,
      limits: 'extends: base\nplaybook: limits\npolicy: { overridden: 2 }',
      '.fixbook/config.yaml': 'policy: { limits: { configured: 3 } }',
      '.fixbook/playbooks/prompts/text.md': "${{ policyOf('inspected-edit').allow_test_edits }}",
      part: withStates(`a: { say: "\${{ policyOf('main').word }}", next: done }`),
      main: withStates(
        `
        a: { call: part, next: b }
        b:
          say: \${{ toJson(${read}) }} \${{ ${read}.?later.orValue(5) }} \${{ templates.text }}
          next:
            seen: { when: "${read}.set == 4", to: done }
            default: { to: done }`,
        'policy: { word: mine }\ntemplates: { text: { file: prompts/text.md } }',
      ),
    },
    { policy: { 'limits.set': 4, 'inspected-edit.allow_test_edits': true } },
  );
  expect(result.said).toEqual(['mine', '{"own":1,"overridden":2,"configured":3,"set":4} 5 true']);
  expect(result.path).toContain('b.seen');
});

test('check reports an unknown playbook or key, a computed name and a wrong type', () =>
  expectProblems(
    {
      limits,
      main: withStates(`
        a:
          say: \${{ ‸policyOf('limit').own }} \${{ policyOf('limits').‸owns }} \${{ ‸policyOf(run.id) }}
          next: b
        b:
          say: \${{ ‸policyOf('limits').own + 'text' }}
          next: done`),
    },
    [
      ['unknown-playbook', '"limits"'],
      ['unknown-field', '"own"'],
      ['wrong-arguments', "policyOf('name')"],
      ['wrong-type', 'Convert'],
    ],
  ));

const oldCopy = withStates('a: { next: done }', 'internal: true\ninputs: { prompt: { type: string } }');

test('a copy of a part can be called with the inputs, policy, outcomes and outputs of its original', async () => {
  const { said } = await run({
    'inspected-edit': oldCopy,
    main: withStates(`
      a:
        call: inspected-edit
        with: { prompt: Mend it., task: mend }
        policy: { allow_test_edits: true }
        say: >-
          \${{ result.outcome == 'rejected' }} \${{ result.outputs.?reason.orValue('none') }}
          \${{ policyOf('inspected-edit').?allow_test_edits.orValue('lacking') }}
        next: done`),
  });
  expect(said).toEqual(['false none lacking']);
});

test('a key that neither a copy nor its original has is still a mistake', () =>
  expectProblems(
    {
      'inspected-edit': oldCopy,
      main: withStates('a: { call: inspected-edit, policy: { ‸allow_test_edit: true }, next: done }'),
    },
    [['unknown-policy', 'allow_test_edits']],
  ));
