import { defineTool, type Tool } from '../../../sdk/index.js';
import { fixBuild, measureBuild } from './build.js';
import { cargoCommand, cargoTool, isCallOf } from './command.js';
import { compilerParser } from './parser.js';

export const cargoCheck: Tool = defineTool({
  name: 'cargo-check',
  role: 'checker',
  ...cargoTool,
  parser: compilerParser('cargo-check', false),
  usual: () => ['cargo', 'check', '--workspace', '--all-targets'],
  understand: (args) => (isCallOf('check', args) ? 'checks' : isCallOf('build', args) ? 'builds' : null),
  measure: (request) => measureBuild(cargoCheck, request, cargoCommand(request.args)),
  fix: (request) => fixBuild(cargoCheck, request, cargoCommand(request.args)),
});
