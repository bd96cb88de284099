import { join } from 'node:path';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { type Job, type LeftOut, labelOf, type Plan } from '../plugins/check/plan/job.js';
import { jobsFor } from '../plugins/check/plan/jobs-for.js';
import { checksSettings, declaredChecks } from '../plugins/check/sources.js';
import { locateTool } from '../sdk/setup/locate-tool.js';
import { loadPlaybook, runPlaybook } from './entry-points.js';
import type { Project, ProjectOptions } from './project/project.js';

export interface ListedJob extends Pick<Job, 'command' | 'folder' | 'via' | 'role'> {
  /** Null for a command that runs whole. */
  readonly tool: string | null;
  /** False when it is a tool that is not there. */
  readonly installed: boolean;
  /** The project has it rewrite files. Here it only checks. */
  readonly rewrites: boolean;
  /** The builds that come first. */
  readonly after: readonly string[];
}

export interface CheckList {
  readonly checks: readonly { readonly name: string; readonly jobs: readonly ListedJob[] }[];
  readonly formatters: readonly { readonly tool: string; readonly folder: string; readonly installed: boolean }[];
  readonly left_out: readonly LeftOut[];
}

export interface ChosenChecks {
  readonly project: Project;
  readonly sources: readonly string[];
  readonly plan: Plan;
}

/** What health-fix would run when no check is named. The playbook that chooses is asked, so its overrides hold. */
export async function chooseChecks(options: ProjectOptions): Promise<ChosenChecks> {
  const playbook = await loadPlaybook('choose-checks', options);
  const { outputs, error, message } = await runPlaybook(playbook, { inputs: { discover: true }, dryRun: true });
  if (error) throw new FixbookError(error.code, message, { hint: error.hint ?? undefined });
  const { sources = [], plan } = outputs as { sources?: string[]; plan: Plan };
  return { project: playbook.project, sources, plan };
}

export function listChecks({ project: { root, provided, config }, sources, plan }: ChosenChecks): CheckList {
  const declared = declaredChecks((config[checksSettings.key] ?? {}) as Record<string, unknown>);
  const { tools } = provided;
  const jobs = jobsFor(sources, { root, tools, formats: provided.formats, config: declared, plan });

  const listed = ({ command, folder, via, role, tool, launch, needs, after }: Job): ListedJob => ({
    command,
    folder,
    via,
    role,
    tool: tool || null,
    installed: tool === '' || locateTool(join(root, folder), launch.program[0] ?? '') !== null,
    rewrites: tools.find(({ name }) => name === tool)?.understand(launch.args, join(root, folder)) === 'rewrites',
    after: jobs
      .filter(
        ({ id, role, tool, writes }) => (role === 'build' || (tool && writes)) && [...needs, ...after].includes(id),
      )
      .map(labelOf),
  });
  return {
    checks: sources.map((name) => ({ name, jobs: jobs.filter(({ source }) => source === name).map(listed) })),
    formatters: plan.formatters.map((job) => ({
      tool: job.tool,
      folder: job.folder,
      installed: listed(job).installed,
    })),
    left_out: plan.left_out.filter(({ what }) => !sources.includes(what)),
  };
}
