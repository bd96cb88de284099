import { extname } from 'node:path';
import type { FixbookError } from '../engine/errors/fixbook-error.js';
import { hasAny, hasPyprojectSection } from './project-files.js';
import { nothingChecked } from './report.js';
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

export function noPythonFiles(tool: string): FixbookError {
  return nothingChecked(`${tool} found no Python files to check.`, 'Check the paths, and what its config excludes.');
}
