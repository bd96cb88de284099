import { expect, test } from 'vitest';
import { edit, RIGHT, resolve, reviewedProject } from './reviewed-project.ts';

const finding = (more) => ({ id: 'F-001', in_scope: true, location: { path: 'src/cart.js' }, ...more });
const review = (...findings) => ({ 'docs/findings.json': JSON.stringify({ findings }) });

test.each([
  [
    'a finding out of scope',
    review(finding({ in_scope: false })),
    'refused',
    "Refused: finding 'F-001' is out of scope",
  ],
  ['an odd in_scope', review(finding({ in_scope: 'true' })), 'refused', '(in_scope: "true")'],
  ['a duplicate id', review(finding(), finding()), 'cannot_resolve', 'appears 2 times'],
  ["another tool's file", review({ id: 'F-001', cve: 'CVE-1' }), 'cannot_resolve', 'not the output of review-fanout'],
  ['a path outside', review(finding({ location: { path: '../a.js' } })), 'cannot_resolve', 'leads outside the project'],
  ['broken JSON', { 'docs/findings.json': '{\n  "findings": [,]\n}' }, 'error', 'docs/findings.json:2:16'],
  ['a broken plan', { 'docs/plan.slices.yml': 'slices: [a\n' }, 'error', 'docs/plan.slices.yml:2:1'],
])('%s is named, and nothing changes', async (_, files, outcome, message) => {
  const project = reviewedProject([edit(RIGHT)], files);
  const before = project.contents();
  expect(await resolve(project)).toMatchObject({ outcome, message: expect.stringContaining(message) });
  expect([project.contents(), project.agent.calls()]).toEqual([before, []]);
});
