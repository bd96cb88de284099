// Shared with the benchmark, so it imports nothing of vitest's.

export const idOf = (number) => `F-${String(number).padStart(2, '0')}`;
export const idsUpTo = (count) => Array.from({ length: count }, (_, index) => idOf(index + 1));
export const FIXED = 'export const double = (n) => n * 2;\n';

/** A project with `count` modules that each have one bug and one finding. A test fails until its module is fixed. */
export function reviewFiles(count) {
  const ids = idsUpTo(count);
  const findings = ids.map((id) => ({
    id,
    priority: 'P2',
    in_scope: true,
    title: `double() of ${id} adds two`,
    description: 'It must multiply.',
    location: { path: `src/${id}.js`, line_start: 1, line_end: 1 },
  }));
  const sources = ids.flatMap((id) => [
    [`src/${id}.js`, 'export const double = (n) => n + 2;\n'],
    [
      `test/${id}.test.js`,
      `import assert from 'node:assert';\nimport test from 'node:test';\nimport { double } from '../src/${id}.js';\n\ntest('${id} doubles', () => assert.equal(double(5), 10));\n`,
    ],
  ]);
  const slices = ids.map((id) => ({ id, touched_paths: [`src/${id}.js`, `test/${id}.test.js`] }));
  return {
    committed: { 'package.json': '{ "type": "module" }\n', 'NOTES.md': 'Notes\n', ...Object.fromEntries(sources) },
    review: { 'docs/findings.json': JSON.stringify({ findings }), 'docs/plan.slices.yml': JSON.stringify({ slices }) },
  };
}

/**
 * A `command` agent that many runs can share. It logs each call beside itself, runs the script `<id>` there if there is
 * one, waits while there is a file `hold-<id>`, and fixes the module.
 */
export const AGENT = `#!/bin/sh
here=$(dirname "$0")
id=$(grep -o 'F-[0-9][0-9]*' | head -n 1)
echo "$id $$ \${WORKER:-here}" >> "$here/calls"
printf '%s' '${FIXED}' > "src/$id.js"
[ -f "$here/all" ] && . "$here/all"
[ -f "$here/$id" ] && . "$here/$id"
while [ -f "$here/hold-$id" ]; do sleep 0.05; done
echo '{"summary": "It multiplies now.", "cost_usd": 0.25}'
`;
