import { createRequire } from 'node:module';
import { argv, defineTool, disk, repairs, setup } from '../../../sdk/index.js';
import { mayFix } from './fix/catalogue.js';
import { measureTypes } from './measure.js';
import { hasConfig, readCall } from './options.js';
import { tscParser } from './parser.js';

// TypeScript 7 has no language service that can be loaded as a library.
const LAST_TYPESCRIPT_LIBRARY = 6;
const NO_CHECK = [
  '--watch',
  '-w',
  '--init',
  '--version',
  '--help',
  '-h',
  '--all',
  '--showConfig',
  '--listFilesOnly',
  '--clean',
  '--dry',
  '--noCheck',
];

export const tsc = defineTool({
  name: 'tsc',
  role: 'checker',
  programs: ['tsc', 'tsgo'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev typescript`.",
  parser: tscParser,
  accepts: (file) => /\.([cm]?[jt]sx?|json)$/.test(file),
  isConfigured: hasConfig,
  usual: () => ['tsc', '--noEmit'],
  understand(args, folder) {
    if (argv.has(args, ...NO_CHECK) || args[0] === '-v') return null;
    if (args.includes('--noEmit')) return args[args.indexOf('--noEmit') + 1] === 'false' ? 'builds' : 'checks';
    const { configs } = readCall(args, folder);
    return configs.length > 0 && configs.every((config) => setup.compilerOption(config, 'noEmit') === true)
      ? 'checks'
      : 'builds';
  },
  measure: (request) => measureTypes(request, request.cache),

  async repair(job, call) {
    const codes = job.targets.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));
    if (!codes.some((code) => mayFix(job.typescriptFixes, code))) return repairs.emptyReport();
    const own = setup.installedPackage('typescript', call.folder);
    const usable = own && own.major <= LAST_TYPESCRIPT_LIBRARY;
    const library = usable ? own.folder : createRequire(disk.packagePath('package.json')).resolve('typescript');
    return repairs.runWorker(disk.packagePath('dist', 'typescript-fix.worker.js'), library, job, call);
  },
});
