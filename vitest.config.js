import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** The files of `npm run test:long`. Every other file is in `npm test`, which has under four minutes on two cores. */
const LONG = [
  '{bench,faults,ownership}/*',
  'action/workflows',
  'cli/{hooks/stop,checks,diff,init,prune,recipes,refusals,replay,report,resume,run-and-check,scenarios,start,undo,fanout/*,lsp/names,mcp/playbooks}',
  'compat/{blockers,names,overrides,runs,scenarios}',
  'docs/{customising,demo}',
  'engine/{check/prover,playbook/make-green}',
  'playbooks/diagnostic-review/settings',
  'playbooks/dream-resolve-inline/{by-hand,resolving}',
  'playbooks/import-findings/*',
  'playbooks/fix/{layouts,proof,dividing,escalated,verified}',
  'playbooks/{gate/*,proposing}',
  'playbooks/health-fix/{since,commit,inputs,judge,ladder,learning,outcomes,own-checks,policy,recipes,repositories,safety}',
  'playbooks/inspected-edit/attempts',
  'playbooks/overriding',
  'playbooks/resolve-finding/{rerunning,undoing}',
  'plugins/agent/acp',
  'plugins/change/{branch-reverted,check-settings,commits-reverted,lint-rewrites}',
  'plugins/check/{evidence,measuring-again,test-runners,readers/commands,readers/logs}',
  'plugins/check/fix/{choosing,eslint,protected-paths,test-imports,typescript-fixes}',
  'plugins/git/{commit,commit-hooks,locks,places,remote,restore-history,round-trip,undo}',
  'plugins/install/sync',
  'plugins/test/compare',
  'plugins/tools/{conformance,javascript-tools,test-runners}',
  'plugins/tracker/{github-trouble,pull-requests,remote,runs}',
  'runtime/{amend,budget,crash,layers,lock,lock-on-write,provisions,signals,editor/editing,worktree/*}',
].map((files) => `test/${files}.test.ts`);

/** Those of them that `.ci/run` has no time for. */
const SWEEPS = [
  'cli/fanout/resuming',
  'docs/customising',
  'faults/{disk,kill,odd-projects}',
  'ownership/{beside-a-run,every-moment,random-user}',
  'playbooks/fix/{dividing,escalated}',
  'playbooks/health-fix/{commit,ladder,learning,outcomes,own-checks,policy}',
  'plugins/tools/conformance',
].map((files) => `test/${files}.test.ts`);

const shared = {
  tags: [{ name: 'tools', description: 'Runs outside programs. needs() sets it, and `npm run test:tools` runs it.' }],
  setupFiles: ['test/support/isolate.ts'],
  // A new process for each file would load the product and compile its schemas again.
  isolate: false,
  unstubEnvs: true,
  // The default export of a CommonJS package is then what Node and the bundle make it.
  deps: { interopDefault: false },
  // Generous, because real compilers run on small CI machines. No test asserts on time.
  testTimeout: 180_000,
  hookTimeout: 120_000,
};
const NOT_OURS = ['**/fixtures/**', '**/node_modules/**'];

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'quick', include: ['test/**/*.test.ts'], exclude: [...NOT_OURS, ...LONG] } },
      { test: { ...shared, name: 'long', include: LONG, exclude: [...NOT_OURS, ...SWEEPS] } },
      { test: { ...shared, name: 'sweeps', include: SWEEPS, exclude: NOT_OURS } },
    ],
    globalSetup: ['test/support/scratch.ts'],
    // Tests mostly wait for child processes, so it takes more workers than cores to keep the cores busy.
    maxWorkers: availableParallelism() + 1,
  },
});
