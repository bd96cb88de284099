import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type * as Library from 'eslint';
import { argv, repairs } from '../../../sdk/index.js';

// These rules are about line ends, so what they write is meant as written.
const SETS_LINE_ENDS = /(^|\/)(linebreak-style|prettier)$/;

// `eslint --fix` takes every fix in a file. The library lets us take only those that were asked for.
await repairs.serve(async ({ root, targets }, library, args) => {
  const installed: typeof Library = createRequire(import.meta.url)(library);
  // Before 8.57 there is no `loadESLint`, which picks between flat config and eslintrc.
  const Engine = ((await installed.loadESLint?.()) ?? installed.ESLint) as typeof Library.ESLint;
  const eslint = new Engine({ overrideConfigFile: argv.valuesOf(args, '--config', '-c').at(-1) });

  const inspect = async (draft: repairs.Draft): Promise<repairs.Finding[]> => {
    const [result] = await eslint.lintText(draft.bom + draft.text, { filePath: resolve(root, draft.file) });
    const locate = repairs.positionsIn(draft.text, 'javascript');
    return (result?.messages ?? []).map(({ ruleId, message, line, column, fatal, fix }) => {
      const code = ruleId ?? '';
      const edit = fix && code !== 'unicode-bom' && { start: fix.range[0], end: fix.range[1], text: fix.text };
      const edits = edit ? [SETS_LINE_ENDS.test(code) ? edit : repairs.withLineEnds(edit, draft)] : undefined;
      return repairs.findingAt(draft, locate(line, column), { code, message, fatal, edits });
    });
  };

  const report = repairs.emptyReport();
  for (const { draft, diagnostics } of targets) {
    const locate = repairs.positionsIn(draft.original, 'javascript');
    const selected = diagnostics.map(({ code, line, column }) => ({ code, start: locate(line, column) }));
    await repairs.settle([{ draft, selected }], { inspect }, report);
  }
  return report;
});
