// What the config's schema cannot say of a check that a user declares.

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Finding, FixbookError, matching } from '../../sdk/index.js';
import { readByPattern } from './parsers/pattern.js';
import type { DeclaredCheck } from './sources.js';

export function refuseMistakes(name: string, { cwd = '.', format, pattern }: DeclaredCheck, root: string): void {
  if (!statSync(resolve(root, cwd), { throwIfNoEntry: false })?.isDirectory()) {
    throw new FixbookError('bad-config', `The check "${name}" is to run in "${cwd}", which is no folder.`, {
      hint: `Correct \`checks.${name}.cwd\` in .fixbook/config.yaml. It is a path from the project's root.`,
    });
  }
  if (format && pattern !== undefined) {
    throw new FixbookError('bad-config', `The check "${name}" has both a format and a pattern.`, {
      hint: `Keep one of \`checks.${name}.format\` and \`checks.${name}.pattern\` in .fixbook/config.yaml.`,
    });
  }
  if (pattern !== undefined) patternOf(pattern, name);
}

export function findingsByPattern(pattern: string, name: string, output: string): Finding[] {
  const compiled = patternOf(pattern, name);
  const search = (): Finding[] => readByPattern(compiled, output);
  return matching.placed(`\`checks.${name}.pattern\` of .fixbook/config.yaml`, () =>
    matching.timed(pattern, output, search),
  );
}

function patternOf(pattern: string, name: string): RegExp {
  const hint = `Correct \`checks.${name}.pattern\` in .fixbook/config.yaml, as in '^(?<file>.+):(?<line>\\d+): (?<message>.+)$'.`;
  const refusal = (cause: string): FixbookError =>
    new FixbookError('bad-config', `The pattern of the check "${name}" ${cause}.`, { hint });
  if (!/\(\?P?<(file|message)>/.test(pattern)) throw refusal('has neither a `file` nor a `message` group');
  try {
    // Python and Go write a named group with a P.
    return new RegExp(pattern.replaceAll('(?P<', '(?<'));
  } catch (error) {
    throw refusal(`is no regular expression (${(error as Error).message})`);
  }
}
