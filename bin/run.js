#!/bin/sh
// 2>/dev/null; exec node --v8-pool-size=0 "$0" "$@"
// A shell runs the line above, and Node skips it. The option fits V8's helper threads to the machine: its default of
// four crowds out the main thread on two cores. `env -S` would be plainer, but BusyBox lacks it.
import { existsSync, readFileSync } from 'node:fs';

const argv = process.argv.slice(2);
const bundle = new URL('../dist/cli.js', import.meta.url);

// Answered before the CLI is loaded, since scripts ask it often.
if (argv.length === 1 && argv[0] === '--version') {
  console.log(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
} else if (existsSync(bundle)) {
  // An agent waits for its hooks after every tool call, so they do without the CLI.
  const hooks = argv.length === 2 && argv[0] === 'hook' ? await import('../dist/hook.js') : undefined;
  if (hooks?.isEvent(argv[1])) hooks.main(argv[1]);
  // Not awaited: oclif imports the bundle again to find its commands.
  else import(bundle).then(({ main }) => main(argv)).then(finish);
} else {
  console.error('fixbook is not built. Run `npm run build` in its folder.');
  // To Claude Code, 2 from a hook is an objection.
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
