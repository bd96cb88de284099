// A rewriting, as a playbook gets it.
import { formatPatch, structuredPatch } from 'diff';
import type { SiteFacts } from '../schemas.js';
import { lineAt } from '../syntax/places.js';
import type { CodeBase } from './code-base.js';
import type { DiagnosedSite, Rewriting } from './rewrite.js';

export const patchOf = ({ files }: Rewriting, code: CodeBase): string =>
  Array.from(files, ([{ path, text }, after]) => {
    const bom = code.bomOf(path);
    return formatPatch({
      ...structuredPatch(`a/${path}`, `b/${path}`, bom + text, bom + after.text, undefined, undefined, { context: 3 }),
      isGit: true,
    });
  }).join('');

export const factsOf = ({ diagnostic, replacements }: DiagnosedSite): SiteFacts => ({
  fingerprint: diagnostic.fingerprint,
  places: replacements.map(({ source, start, end, declares }) => ({
    file: source.path,
    line: lineAt(source, start),
    end_line: lineAt(source, end - 1),
    declares: [...declares],
  })),
});
