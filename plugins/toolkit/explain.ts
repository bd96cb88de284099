import {
  defineAction,
  FixbookError,
  flag,
  inputOf,
  jsonIn,
  mapsIn,
  outputOf,
  plainText,
  setup,
  text,
  textAt,
  wording,
} from '../../sdk/index.js';

/** How each tool lists its rules, and which field of a rule holds its page. */
const CATALOGUES = {
  ruff: { args: ['rule', '--all', '--output-format', 'json'], page: 'explanation' },
  ty: { args: ['explain', 'rule', '--output-format', 'json'], page: 'documentation' },
} as const;
const TIMEOUT_MS = 60_000;

export const explain = defineAction({
  description: "Gives ruff's or ty's own page on one of its rules.",
  effect: 'read',
  input: inputOf(
    {
      tool: { enum: ['ruff', 'ty'], description: 'Whose rule it is.' },
      code: text('Its code or its name, in any letter case.'),
    },
    ['tool', 'code'],
  ),
  output: outputOf({
    found: flag('Whether the tool has such a rule.'),
    code: text('As the tool spells it. When not found: the nearest that it has, or empty.'),
    name: text("The rule's name."),
    text: text('The page, in Markdown.'),
  }),
  standIn: ({ code }) => ({ found: true, code, name: code, text: '' }),
  async run({ tool, code }, { root, exec, provided }) {
    const { args, page } = CATALOGUES[tool];
    const program = setup.locateTool(root, tool);
    if (!program)
      throw new FixbookError('missing-tool', `${tool} is not installed in this project or on PATH.`, {
        hint: provided.tools.find(({ name }) => name === tool)?.install,
      });
    const result = await exec([program, ...args], { env: { PATH: setup.searchPath(root) }, timeoutMs: TIMEOUT_MS });
    const rules = mapsIn(result.ok ? jsonIn(result.stdout) : undefined).map((rule) => ({
      code: textAt(rule, 'code') || textAt(rule, 'name'),
      name: textAt(rule, 'name'),
      text: textAt(rule, page).trim(),
    }));
    if (rules.length === 0) {
      const reason = plainText(result.stderr).trim().split('\n')[0] || 'it printed none.';
      throw new FixbookError('tool-failed', `${tool} could not list its rules: ${reason}`, {
        hint: `Check that \`${tool} ${args.join(' ')}\` works. An older ${tool} may lack it.`,
      });
    }
    const sought = code.toLowerCase();
    const rule = rules.find((one) => one.code.toLowerCase() === sought || one.name === sought);
    if (rule) return { found: true, ...rule };
    const nearest = wording.closest(
      code,
      rules.map((one) => one.code),
    );
    return { found: false, code: nearest ?? '', name: '', text: '' };
  },
});
