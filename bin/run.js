#!/usr/bin/env node
// CommonJS, by the package.json beside it: a hook has no time to start Node's loader of modules.
const { existsSync, readFileSync } = require('node:fs');

const argv = process.argv.slice(2);
const [command] = argv;

// Answered before the CLI is loaded, since scripts ask it often.
if (argv.length === 1 && command === '--version') printVersion();
else if (existsSync(`${__dirname}/../dist/cli.js`)) start();
else refuse({ code: 'not-built', message: 'fixbook is not built.', hint: 'Run `npm run build` in its folder.' });

function printVersion() {
  const { version } = JSON.parse(readFileSync(`${__dirname}/../package.json`, 'utf8'));
  process.stdout.on('error', ({ code, message }) => {
    if (code === 'EPIPE') return;
    refuse({ code: 'cannot-write', message: `Standard output could not be written: ${message}`, hint: 'Make room.' });
  });
  process.stdout.write(`${version}\n`);
}

async function start() {
  // An agent waits for its hooks after every tool call, so they do without the CLI.
  const hooks = argv.length === 2 && command === 'hook' ? require('../dist/hook.cjs') : undefined;
  if (hooks?.isEvent(argv[1])) return hooks.main(argv[1]);

  const refusal = (await import('../dist/unfit-machine.js')).unfitness();
  if (refusal) return refuse(refusal);
  await (await loadCli()).main(argv);

  // These two use most of the code, so their bytecode serves the others as well.
  if (['run', 'check'].includes(command)) {
    const { wasCached, saveCache } = await import('../dist/core.js');
    if (!wasCached) saveCache();
  }
  // A timer or a connection that a plugin or the queue's client has left open must not hold back the exit code.
  if (['run', 'check', 'fanout', 'worker'].includes(command))
    process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

// Nearly all that loading makes is kept. V8 starts with little room for new objects and doubles it, so it would copy them
// over and over, and then collect the whole heap. Node 20 is where that was measured, and a later V8 may lack the flag.
async function loadCli() {
  if (!process.versions.node.startsWith('20.')) return import('../dist/cli.js');
  const { setFlagsFromString } = require('node:v8');
  // Bytecode is read and saved only under the flags that it was made with.
  await import('../dist/core.js');
  setFlagsFromString('--semi-space-growth-factor=16');
  const cli = await import('../dist/cli.js');
  setFlagsFromString('--semi-space-growth-factor=2');
  return cli;
}

function refuse({ code, message, hint }) {
  const error = { code, hint, problems: [] };
  const result = { run: null, playbook: null, outcome: 'error', exit: 2, message, outputs: {}, error };
  if (argv.includes('--json')) console.log(JSON.stringify(result, null, 2));
  else console.error(`error: ${message}\nhint: ${hint}`);
  // To Claude Code, 2 from a hook is an objection.
  process.exitCode = command === 'hook' ? 0 : 2;
}
