import { dirname, join, resolve } from 'node:path';
import type { Finding } from '../../../sdk/finding.js';
import { foldersUpFrom } from '../../../sdk/locate-tool.js';
import { textOf } from '../../../sdk/project-files.js';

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

/** The projects that `tsc --build` would go through, starting from one tsconfig. */
export async function planBuild(entry: string): Promise<BuildPlan> {
  // References are not inherited through `extends`, so most projects are spared loading the compiler to read them.
  if (!textOf(entry).includes('"references"')) {
    return { projects: [{ config: entry, emits: false, outputs: [], folders: [] }], cycles: [] };
  }
  const { default: ts } = await import('typescript');
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
  const plan: BuildPlan = { projects: [], cycles: [] };
  const seen = new Set<string>();

  function visit(config: string, trail: readonly string[]): void {
    if (trail.includes(config)) {
      const message = `Project references form a cycle: ${[...trail, config].join(' -> ')}`;
      plan.cycles.push({ tool: 'tsc', kind: 'config', file: trail.at(-1), code: 'TS6202', message });
    }
    if (seen.has(config)) return;
    seen.add(config);
    const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, host);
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

  visit(entry, []);
  return plan;
}

/** Whether a tsconfig, or one that it extends, names an option. It reads text, which spares loading the compiler. */
export function mentionsOption(config: string, option: string): boolean {
  const configs = new Set([config]);
  for (const file of configs) {
    const text = textOf(file);
    if (text.includes(`"${option}"`)) return true;
    const lists = text.match(/(?<="extends"\s*:\s*)(?:\[[^\]]*\]|"[^"]*")/g) ?? [];
    for (const [, base = ''] of lists.join().matchAll(/"([^"]+)"/g)) {
      const folders = /^[./]/.test(base)
        ? [dirname(file)]
        : foldersUpFrom(dirname(file)).map((folder) => join(folder, 'node_modules'));
      const places = folders.flatMap((folder) =>
        ['', '.json', '/tsconfig.json'].map((end) => resolve(folder, base + end)),
      );
      const found = places.find(textOf);
      if (found) configs.add(found);
    }
  }
  return false;
}
