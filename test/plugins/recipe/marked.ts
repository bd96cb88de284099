import { runAction } from '../../../runtime/testing/index.js';
import { repository } from '../../support/project.ts';

const MARK = '‸';

/** A repository whose files have a `‸` at each diagnostic. `messages` are given out in order, and the last repeats. */
export function marked(files, messages, fields = {}) {
  const diagnostics = Object.entries(files).flatMap(([file, text]) =>
    text
      .replace(/^\uFEFF/, '')
      .split('\n')
      .flatMap((line, row) =>
        [...line.matchAll(/‸/g)].map(({ index }, earlier) => ({ file, line: row + 1, column: index - earlier + 1 })),
      ),
  );
  const project = repository(
    Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replaceAll(MARK, '')])),
  );
  const act = (action, input) => runAction(action, input, { root: project.root });
  const all = [messages].flat();
  const common = { source: 'check', tool: 'check', kind: 'finding', severity: 'error', code: 'E1', suggestion: '' };
  const placed = diagnostics.map((place, at) => ({
    ...common,
    ...place,
    message: all[at] ?? all.at(-1),
    fingerprint: `d${at}`,
    ...fields,
  }));
  return {
    ...project,
    act,
    diagnostics: placed,
    /** Applies a recipe, and gives its sites. */
    async apply(recipe, more = {}) {
      const text = typeof recipe === 'string' ? recipe : JSON.stringify(completed(recipe));
      const { patch, sites } = await act('recipe.rewrite', { recipe: text, diagnostics: placed, ...more });
      if (patch !== '' && !(await act('git.apply', { patch })).applied) throw new Error(`It does not fit:\n${patch}`);
      return sites;
    },
    /** Makes a change that fixes the diagnostics, as recipe.derive and recipe.verify take it. */
    async fixWith(changed) {
      const since = (await act('git.snapshot', {})).id;
      project.write(changed);
      return { since, until: (await act('git.snapshot', {})).id, fixed: placed };
    },
  };
}

const completed = ({ message, ...recipe }) => ({
  recipe: 'tested',
  language: 'typescript',
  for: { tool: 'check', message },
  examples: [{ message: 'm', at: 'a', before: 'a', after: 'a' }],
  ...recipe,
});
