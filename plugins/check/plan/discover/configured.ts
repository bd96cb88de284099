// The checks and formatters that only a tool's config speaks of.
import { relative } from 'node:path';
import type { Tool } from '../../../../sdk/tool.js';
import { isConfiguredFor } from '../../sources.js';
import { type LeftOut, labelOf } from '../job.js';
import { isWithin, type Package } from '../packages.js';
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
  for (const tool of tools.filter(({ role }) => role !== 'test-runner')) {
    const standsIn = (step: Step): boolean => step.tool === tool || !!step.tool?.replaces?.includes(tool.name);
    const isAskedFor = (folder: string): boolean =>
      (folder === root ? isConfiguredFor(tool, root) : tool.isConfigured(folder)) &&
      !tools.some((other) => other.replaces?.includes(tool.name) && other.isConfigured(folder));
    const own = checks.filter(standsIn).map(({ folder }) => folder);
    const building = builds.filter(({ steps }) => steps.some(standsIn));
    const runsIn = [...own, ...building.flatMap(({ steps }) => steps.map(({ folder }) => folder))];
    const isRunBelow = runsIn.some(
      (one) => one !== root && !packages.some(({ folder, standsAlone }) => standsAlone && folder === one),
    );
    const covered = [...own];

    for (const { folder, standsAlone } of [{ folder: root, standsAlone: true }, ...packages]) {
      if (covered.some((one) => (standsAlone ? one === folder : isWithin(one, folder)))) continue;
      const usual = isAskedFor(folder) ? usualStep(tool, [], scopeAt(folder)) : null;
      // One build stands for them all: the others are mostly the same code for another module system.
      const first = building.find(({ steps }) => steps[0]?.folder === folder);
      const what = labelOf({ command: usual?.command ?? '', folder: relative(root, folder) || '.' });
      if (usual && tool.role === 'formatter') {
        leftOut.push({
          what,
          kind: 'other',
          barred: false,
          why: 'Nothing runs it as a check. It only tidies the files that a run changes.',
        });
        covered.push(folder);
      } else if (usual && (folder === root ? !isRunBelow : !first && (own.length === 0 || standsAlone))) {
        entries.push({ via: 'its config', origin: 'config', steps: [usual] });
        covered.push(folder);
      } else if (first) {
        entries.push(...building.filter(({ via, steps }) => via === first.via && steps[0]?.folder === folder));
        covered.push(folder);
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
  const all = [...used, ...configured];
  return all.filter((step) => all.find(({ tool, folder }) => tool === step.tool && folder === step.folder) === step);
}
