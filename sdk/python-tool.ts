import { extname, join } from 'node:path';
import type { FixbookError } from '../engine/errors/fixbook-error.js';
import { nothingChecked } from './report.js';
import { hasAny, textOf } from './setup/project-files.js';
import type { Tool } from './tool.js';

/** What Python's tools have in common: a package of their name, and a config file or a section of pyproject.toml. */
export function pythonTool(
  program: string,
  configFiles: readonly string[],
): Pick<Tool, 'programs' | 'inheritedWith' | 'install' | 'accepts' | 'isConfigured'> {
  return {
    programs: [program],
    inheritedWith: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'],
    install: `Install it in the project's environment, for example with \`uv add --dev ${program}\` or \`pip install ${program}\`.`,
    accepts: (file) => ['.py', '.pyi', '.ipynb', ''].includes(extname(file)),
    isConfigured: (folder) => hasAny(folder, configFiles) || hasPyprojectSection(folder, program),
  };
}

/** It goes by the heading, so that a tool is still run on a file that does not parse, and reports that. */
function hasPyprojectSection(folder: string, tool: string): boolean {
  return new RegExp(`^[ \\t]*\\[{1,2}\\s*tool\\.${tool}\\s*[.\\]]`, 'm').test(textOf(join(folder, 'pyproject.toml')));
}

/** To throw when a Python tool had nothing to check. */
export function noPythonFiles(tool: string): FixbookError {
  return nothingChecked(`${tool} found no Python files to check.`, 'Check the paths, and what its config excludes.');
}
