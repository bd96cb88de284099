#!/bin/sh
// 2>/dev/null; cap=$(ulimit -v 2>/dev/null); case $cap in '' | *[!0-9]*) exec node --v8-pool-size=0 "$0" "$@" ;; esac
// 2>/dev/null; [ "$cap" -lt 1000000 ] || exec node --v8-pool-size=0 --disable-wasm-trap-handler "$0" "$@"
// 2>/dev/null; echo "error: There is not enough memory: \`ulimit -v\` is $cap. Raise it to 1000000 or more." >&2
// 2>/dev/null; [ "$1" = hook ] && exit 0; exit 2
// A shell runs the lines above, and Node skips them. `env -S` could pass the first option, but BusyBox lacks it.
// It fits V8's helper threads to the machine: the default of four crowds out the main thread on two cores. Without the
// second, WebAssembly reserves 10 GB of addresses. Below that cap, V8 dies where it cannot be caught.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';

const argv = process.argv.slice(2);
const bundle = new URL('../dist/cli.js', import.meta.url);

// Answered before the CLI is loaded, since scripts ask it often.
if (argv.length === 1 && argv[0] === '--version') {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  process.stdout.on('error', ({ code, message }) => {
    if (code !== 'EPIPE') refuse('cannot-write', `Standard output could not be written: ${message}`, 'Make room.');
  });
  process.stdout.write(`${version}\n`);
} else if (existsSync(bundle)) {
  // An agent waits for its hooks after every tool call, so they do without the CLI.
  const hooks = argv.length === 2 && argv[0] === 'hook' ? await import('../dist/hook.js') : undefined;
  if (hooks?.isEvent(argv[1])) hooks.main(argv[1]);
  else if (!hasHome()) {
    const cause = 'There is no home folder: HOME is not set, and this user id has no account.';
    refuse('no-home', cause, 'Set HOME to a folder that can be written.');
  }
  // Not awaited: oclif imports the bundle again to find its commands.
  else import(bundle).then(({ main }) => main(argv)).then(finish);
} else {
  console.error('fixbook is not built. Run `npm run build` in its folder.');
  // To Claude Code, 2 from a hook is an objection.
  process.exitCode = argv[0] === 'hook' ? 0 : 2;
}

/** oclif asks as it is loaded, before anything in the bundle could explain a failure. */
function hasHome() {
  try {
    homedir();
    return true;
  } catch {
    return false;
  }
}

function refuse(code, message, hint) {
  const error = { code, hint, problems: [] };
  const result = { run: null, playbook: null, outcome: 'error', exit: 2, message, outputs: {}, error };
  if (argv.includes('--json')) console.log(JSON.stringify(result, null, 2));
  else console.error(`error: ${message}\nhint: ${hint}`);
  process.exitCode = argv[0] === 'hook' ? 0 : 2;
}

/** After the two commands that people wait for most, and that use most of the code. */
async function finish() {
  if (!['run', 'check'].includes(argv[0])) return;
  const { core } = await import('../dist/core.js');
  if (!core.wasCached) core.saveCache();
  // Left to itself, Node first finishes collecting garbage and optimising code.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
