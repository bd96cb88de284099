import type { Command } from '@oclif/core';

const LOADERS: Readonly<Record<string, () => Promise<Command.Class>>> = {
  run: async () => (await import('./commands/run.js')).Run,
  resume: async () => (await import('./commands/resume.js')).Resume,
  runs: async () => (await import('./commands/runs.js')).Runs,
  explain: async () => (await import('./commands/explain.js')).Explain,
  report: async () => (await import('./commands/report.js')).ReportRun,
  diff: async () => (await import('./commands/diff.js')).Diff,
  undo: async () => (await import('./commands/undo.js')).Undo,
  prune: async () => (await import('./commands/prune.js')).Prune,
  graph: async () => (await import('./commands/graph.js')).Graph,
  list: async () => (await import('./commands/list.js')).List,
  check: async () => (await import('./commands/check.js')).Check,
  checks: async () => (await import('./commands/checks.js')).Checks,
  simulate: async () => (await import('./commands/simulate.js')).Simulate,
  test: async () => (await import('./commands/test.js')).Test,
  replay: async () => (await import('./commands/replay.js')).Replay,
  show: async () => (await import('./commands/show.js')).Show,
  eval: async () => (await import('./commands/eval.js')).Eval,
  init: async () => (await import('./commands/init.js')).Init,
  eject: async () => (await import('./commands/eject.js')).Eject,
  recipes: async () => (await import('./commands/recipes.js')).Recipes,
  hook: async () => (await import('./commands/hook.js')).Hook,
  mcp: async () => (await import('./commands/mcp.js')).Mcp,
  lsp: async () => (await import('./commands/lsp.js')).Lsp,
  fanout: async () => (await import('./commands/fanout.js')).Fanout,
  worker: async () => (await import('./commands/worker.js')).Worker,
};

export const COMMAND_NAMES: readonly string[] = Object.keys(LOADERS);

/** oclif finds the commands here, by the `oclif.commands` entry of package.json. */
export const COMMANDS: Record<string, Command.Class> = {};

/** Gives oclif the command of this name, or else all of them. Loading and sorting the rest would slow every start. */
export async function loadCommand(name: string): Promise<Command.Class | undefined> {
  const isKnown = COMMAND_NAMES.includes(name);
  for (const [id, load] of Object.entries(LOADERS)) if (!isKnown || id === name) COMMANDS[id] = await load();
  return isKnown ? COMMANDS[name] : undefined;
}
