// The only way in which tests run a real agent CLI: in a network namespace that has just loopback and a scripted
// model, with an emptied environment and a temporary HOME.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { AGENT_SETUPS } from './isolated-agents.js';
import { checkout, folder } from './project.js';
import { needsSystem } from './tools.js';

const PATH = [join(checkout, '.tools/bin'), dirname(process.execPath), '/usr/bin:/bin:/usr/sbin:/sbin'].join(':');
// Only root can make a network namespace without a user namespace around it.
const isRoot = process.getuid?.() === 0;
const CREATE = [...(isRoot ? [] : ['--map-root-user']), '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const ENTER = [...(isRoot ? [] : ['--user', '--preserve-credentials']), '--net'];

/** As `needs`, for tests that call `isolated`. */
export function needsIsolated(...programs) {
  const { status, stderr, error } = spawnSync('unshare', [...CREATE, 'nsenter', '--version'], { env: { PATH } });
  const lack = `a network namespace (Linux, unshare, nsenter, ip): ${error?.message ?? String(stderr).trim()}`;
  return needsSystem(status === 0 ? undefined : lack, ...programs);
}

/**
 * A namespace for one test, set up for `agent`. Its model answers each request with the next of `turns`; the last repeats.
 * A turn is `{ text }`, `{ tool, input }`, both, or an HTTP `{ status, headers }`.
 * `env` adds to the environment, and `undefined` removes a variable.
 */
export async function isolated(agent, turns, { env = {} } = {}) {
  const model = folder({ 'turns.json': JSON.stringify(turns), 'requests.jsonl': '' });
  const outfile = model.path('server.mjs');
  const entryPoints = [join(import.meta.dirname, 'model-server.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
  const server = spawn('unshare', [...CREATE, process.execPath, outfile, model.root], { env: { PATH } });
  onTestFinished(() => void server.kill('SIGKILL'));
  const failed = text(server.stderr).then((why) => Promise.reject(new Error(`The model server ended: ${why}`)));
  const url = `http://127.0.0.1:${Number(await Promise.race([once(server.stdout, 'data'), failed]))}`;

  const setup = AGENT_SETUPS[agent](url);
  const home = folder(setup.home);
  const own = { PATH, HOME: home.root, TMPDIR: folder().root, FIXBOOK_TEST_ISOLATED: '1' };
  const variables = Object.entries({ ...own, ...setup.env, ...env })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${value}`);
  /** The command line that runs a program inside. */
  const command = (...argv) => ['env', '-i', ...variables, 'nsenter', '--target', `${server.pid}`, ...ENTER, ...argv];
  return {
    home,
    command,
    /** Runs a program inside, to its end. */
    async run(project, argv, { stdin = '' } = {}) {
      const [program, ...args] = command(...argv);
      const child = spawn(program, args, { cwd: project.root });
      onTestFinished(() => void child.kill());
      child.stdin.on('error', () => {}).end(stdin);
      const [stdout, stderr, [exit]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      return { exit, stdout, stderr };
    },
    /** The body of each request that the model has had, with its `path`. */
    requests: () =>
      model
        .read('requests.jsonl')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}
