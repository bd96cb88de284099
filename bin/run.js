#!/usr/bin/env node
import { existsSync, readFileSync } from 'node:fs';

const argv = process.argv.slice(2);
const bundle = new URL('../dist/cli.js', import.meta.url);

// Answered before the CLI is loaded, since scripts ask it often.
if (argv.length === 1 && argv[0] === '--version') {
  console.log(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
} else if (existsSync(bundle)) {
  // Not awaited: oclif imports the bundle again to find its commands.
  import(bundle).then(({ main }) => main(argv));
} else {
  console.error('fixbook is not built. Run `npm run build` in its folder.');
  process.exitCode = 2;
}
