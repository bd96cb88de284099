// The checks and formatters that only a tool's config speaks of.
import { relative } from 'node:path';
import { groupBy, type Package, setup, type Tool } from '../../../../sdk/index.js';
import { isConfiguredFor } from '../../sources.js';
import { type LeftOut, labelOf } from '../job.js';
import { scopeAt } from '../scope.js';
import type { Step } from '../step.js';
import { usualStep } from '../tool-step.js';
import type { Entry, Found } from './entry.js';

/**
 * Gives each folder that has a tool's config the tool's usual call, unless the project says how it runs the tool there.
 * `checks` are its calls that are checks. `builds` are those that check on the way to something else.
 */
export function configuredEntries(
  root: string,
  packages: readonly Package[],
  checks: readonly Step[],
  builds: readonly Entry[],
  tools: readonly Tool[],
): Found {
  const entries: Entry[] = [];
  const leftOut: LeftOut[] = [];
  const alone = new Set(packages.flatMap(({ folder, standsAlone }) => (standsAlone ? folder : [])));
  for (const tool of tools.filter(({ role }) => role !== 'test-runner')) {
    const standsIn = (step: Step): boolean => step.tool === tool || !!step.tool?.replaces?.includes(tool.name);
    const isAskedFor = (folder: string): boolean =>
      (folder === root ? isConfiguredFor(tool, root) : tool.isConfigured(folder)) &&
      !tools.some((other) => other.replaces?.includes(tool.name) && other.isConfigured(folder));
    const own = checks.filter(standsIn).map(({ folder }) => folder);
    const building = groupBy(
      builds.filter(({ steps }) => steps.some(standsIn)),
      ({ steps }) => steps[0]?.folder ?? '',
    );
    const isRunBelow = [...own, ...building.keys()].some((folder) => folder !== root && !alone.has(folder));
    const covered = new Set(own);

    for (const { folder, standsAlone } of [{ folder: root, standsAlone: true }, ...packages]) {
      if ((standsAlone ? [folder] : setup.foldersUpFrom(folder)).some((one) => covered.has(one))) continue;
      const usual = isAskedFor(folder) ? usualStep(tool, [], scopeAt(folder)) : null;
      // One build stands for them all: the others are mostly the same code for another module system.
      const here = building.get(folder) ?? [];
      const [first] = here;
      const what = labelOf({ command: usual?.command ?? '', folder: relative(root, folder) || '.' });
      if (usual && tool.role === 'formatter') {
        const why = 'Nothing runs it as a check. It only tidies the files that a run changes.';
        leftOut.push({ what, kind: 'other', barred: false, why });
        covered.add(folder);
      } else if (usual && (folder === root ? !isRunBelow : !first && (own.length === 0 || standsAlone))) {
        entries.push({ via: 'its config', origin: 'config', steps: [usual] });
        covered.add(folder);
      } else if (first) {
        entries.push(...here.filter(({ via }) => via === first.via));
        covered.add(folder);
      } else if (usual) {
        const why =
          folder === root
            ? 'The packages run it, each in its own way.'
            : 'The project runs it elsewhere, and not there.';
        leftOut.push({ what, kind: folder === root ? 'other' : 'check', barred: false, why });
      }
    }
  }
  return { entries, leftOut };
}

/** The calls by which the project formats, then those that only a config speaks of. */
export function formatterSteps(folders: readonly string[], steps: readonly Step[], tools: readonly Tool[]): Step[] {
  const used = steps.filter(({ tool, launch }) => tool?.formatter?.isUsedBy(launch.args));
  const configured = tools.flatMap((tool) =>
    folders
      .filter((folder) => tool.formatter?.isConfigured(folder))
      .map((folder) => usualStep(tool, [], scopeAt(folder))),
  );
  return [...groupBy([...used, ...configured], ({ tool, folder }) => `${tool?.name} ${folder}`).values()].flatMap(
    (alike) => alike.slice(0, 1),
  );
}
