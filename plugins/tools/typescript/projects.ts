import { dirname, resolve } from 'node:path';
import { type Finding, setup } from '../../../sdk/index.js';

export interface TypeScriptProject {
  readonly config: string;
  /** Whether building it writes files, which later projects may import. */
  readonly emits: boolean;
  /** Its options that say where those files go, as absolute paths. */
  readonly outputs: readonly (readonly [option: string, path: string])[];
  /** The folders that it reads sources from or writes to. */
  readonly folders: readonly string[];
}

export interface BuildPlan {
  /** Each comes after those that it refers to. */
  readonly projects: TypeScriptProject[];
  readonly cycles: Finding[];
}

/** The projects that `tsc --build` would go through, starting from some tsconfig files. */
export async function planBuild(entries: readonly string[]): Promise<BuildPlan> {
  // References are not inherited through `extends`, so most projects are spared loading the compiler to read them.
  if (!entries.some((entry) => setup.textOf(entry).includes('"references"'))) {
    return { projects: entries.map((config) => ({ config, emits: false, outputs: [], folders: [] })), cycles: [] };
  }
  const { default: ts } = await import('typescript');
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
  const vue = { extension: '.vue', isMixedContent: true, scriptKind: ts.ScriptKind.Deferred };
  const plan: BuildPlan = { projects: [], cycles: [] };
  const seen = new Set<string>();

  function visit(config: string, trail: readonly string[]): void {
    if (trail.includes(config)) {
      const message = `Project references form a cycle: ${[...trail, config].join(' -> ')}`;
      plan.cycles.push({ tool: 'tsc', kind: 'config', file: trail.at(-1), code: 'TS6202', message });
    }
    if (seen.has(config)) return;
    seen.add(config);
    const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, host, undefined, undefined, [vue]);
    const references = parsed?.projectReferences ?? [];
    for (const reference of references) visit(resolve(ts.resolveProjectReferencePath(reference)), [...trail, config]);

    const sources = parsed?.fileNames ?? [];
    const isSolution = references.length > 0 && sources.length === 0;
    if (isSolution && parsed && ts.getConfigFileParsingDiagnostics(parsed).length === 0) return;
    const { noEmit, outDir, declarationDir, outFile } = parsed?.options ?? {};
    const files = [config, ...sources, outFile].flatMap((file) => (file ? dirname(file) : []));
    const folders = [...new Set([...files, outDir ?? [], declarationDir ?? []].flat())];
    const outputs = Object.entries({ outDir, declarationDir, outFile }).flatMap(([option, path]) =>
      path ? [[option, path] as const] : [],
    );
    plan.projects.push({ config, emits: !noEmit && sources.length > 0, outputs, folders });
  }

  for (const entry of entries) visit(entry, []);
  return plan;
}
