import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Shape } from '../../sdk/index.js';
import { type ActionContext, inShell, isAmong, plainText, setup, toMilliseconds, wording } from '../../sdk/index.js';
import type { runInput, runOutput } from './schemas.js';

const OUTPUT_CHARACTERS = 4000;
const PACKAGES = /(^|\/)(node_modules|\.?venv)\//;
/** Each of these would send the packages to some other place. */
const ELSEWHERE = [
  'PIP_TARGET',
  'PIP_PREFIX',
  'PIP_ROOT',
  'PIP_USER',
  'UV_SYSTEM_PYTHON',
  'npm_config_global',
  'NPM_CONFIG_GLOBAL',
];

const bytesOf = (file: string): Buffer | null => (existsSync(file) ? readFileSync(file) : null);

export async function runInstall(
  install: Shape<typeof runInput>,
  context: ActionContext,
): Promise<Shape<typeof runOutput>> {
  const { command, args = [], keep = [], writes, timeout } = install;
  const cwd = resolve(context.root, install.folder);
  // The user's package manager comes before another version of it that some dependency brought.
  const PATH = [process.env.PATH, setup.searchPath(cwd, '')].filter(Boolean).join(delimiter);
  const env = { ...Object.fromEntries(ELSEWHERE.map((name) => [name, undefined])), ...install.env, PATH };
  const start = await context.snapshots.claim({ paths: null });
  const kept = keep.map((name) => ({ file: join(cwd, name), bytes: bytesOf(join(cwd, name)) }));
  const { ok, timedOut, stdout, stderr } = await context
    .exec(inShell(`set -e; ${command}`, args), { cwd, env, timeoutMs: toMilliseconds(timeout) })
    .finally(() => {
      for (const { file, bytes } of kept) {
        if (!bytes) rmSync(file, { force: true });
        else if (!bytesOf(file)?.equals(bytes)) writeFileSync(file, bytes);
      }
    });
  const changed = (await context.snapshots.changes({ since: start })).map(({ path }) => path);
  const files = changed.filter((path) => !writes || isAmong(path, writes));
  context.snapshots.revise({ paths: files });
  return {
    ok,
    timed_out: timedOut,
    files: files.filter((path) => !PACKAGES.test(path)),
    output: wording.endOf(plainText(`${stdout}\n${stderr}`).trim(), OUTPUT_CHARACTERS),
  };
}
