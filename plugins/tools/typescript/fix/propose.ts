import type { repairs } from '../../../../sdk/index.js';
import { answers, type FixName, isNamed, NAMED_FIXES } from './catalogue.js';
import type { OpenFile, Proposal, Terms } from './compiler.js';
import { addOverride, importExtensions, indexSignatureAccess } from './local-fixes.js';
import { missingImports, serviceFix } from './service-fixes.js';
import { typeOnlyExports, typeOnlyImports } from './type-only.js';
import { unusedImports } from './unused-imports.js';

// The language service has no fix for extensions. Its other mechanical fixes print whole nodes anew, losing their
// layout, and drop a module's side effects. So those are edits of single tokens here.
const PROPOSERS: Record<FixName, (file: OpenFile, findings: readonly repairs.Finding[], terms: Terms) => Proposal[]> = {
  'import-extension': importExtensions,
  'unused-import': unusedImports,
  'type-only-import': typeOnlyImports,
  'type-only-export': typeOnlyExports,
  'add-override': addOverride,
  'index-signature-access': indexSignatureAccess,
  'missing-import': missingImports,
};

/** The allowed fixes for these findings. */
export function propose(file: OpenFile, findings: readonly repairs.Finding[], terms: Terms): repairs.Fix[] {
  const { allowed } = terms;
  const fixes: repairs.Fix[] = [];
  for (const name of Object.keys(NAMED_FIXES).filter(isNamed)) {
    const answered = findings.filter(({ code }) => answers(name, code));
    if (!allowed.includes(name) || answered.length === 0) continue;
    for (const one of PROPOSERS[name](file, answered, terms)) if (one.edits.length > 0) fixes.push({ name, ...one });
    // The other fixes would wait for the next pass anyway.
    if (fixes.some((fix) => fix.reveals)) return fixes;
  }
  if (allowed.every(isNamed)) return fixes;
  const covered = new Set(fixes.flatMap((fix) => fix.findings));
  const rest = findings.filter((finding) => !covered.has(finding));
  return [...fixes, ...rest.flatMap((finding) => serviceFix(file, finding, terms) ?? [])];
}
