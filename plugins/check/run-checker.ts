import { statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { locateTool, searchPath } from '../../sdk/locate-tool.js';
import { MAX_OUTPUT, type Measurement, nothingChecked } from '../../sdk/report.js';
import type { Checker, CheckRequest } from './checkers/checker.js';

export interface Limits {
  readonly paths: readonly string[];
  /** 0 is no limit. */
  readonly timeoutMs: number;
}

/** Runs a built-in checker on those of the paths that are in its language. */
export async function runChecker(checker: Checker, limits: Limits, { root, exec }: Workplace): Promise<Measurement> {
  const { name, install } = checker;
  const program = locateTool(root, name);
  if (!program)
    throw new FixbookError('missing-tool', `${name} is not installed in this project or on PATH.`, { hint: install });

  const paths = limits.paths.filter((path) => {
    const entry = statSync(join(root, path), { throwIfNoEntry: false });
    if (!entry)
      throw nothingChecked(
        `${name} cannot check "${path}", which does not exist.`,
        'Give paths from the root of the project.',
      );
    return entry.isDirectory() || checker.accepts(path);
  });
  if (paths.length === 0 && limits.paths.length > 0) {
    throw nothingChecked(
      `None of the paths is a file that ${name} checks.`,
      'Name other paths, or choose another check.',
    );
  }

  const deadline = Date.now() + limits.timeoutMs;
  const run: CheckRequest['run'] = async (args, { cwd, env } = {}) => {
    const result = await exec([program, ...args], {
      cwd,
      env: { PATH: searchPath(root), NO_COLOR: '1', FORCE_COLOR: undefined, ...env },
      timeoutMs: limits.timeoutMs && Math.max(1, deadline - Date.now()),
      maxOutput: MAX_OUTPUT,
    });
    // A version manager's shim is on PATH whether or not it has the program.
    if (result.exitCode === 127)
      throw new FixbookError('missing-tool', `${program} has no ${name} to run.`, { hint: install });
    return result;
  };
  const scratch = await mkdtemp(join(tmpdir(), 'fixbook-check-'));
  try {
    return await checker.measure({ root, paths, scratch, run });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
