// From the names of checks to the jobs that measure them.
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { nothingChecked, own, setup, shell, type Tool } from '../../../sdk/index.js';
import { refuseMistakes } from '../declared-check.js';
import type { Command, DeclaredCheck, Known } from '../sources.js';
import { type Job, NO_VOCABULARY, type Plan } from './job.js';
import { followerOf } from './runners/index.js';
import { scopeAt } from './scope.js';
import { jobOf, type Step } from './step.js';
import { usualStep } from './tool-step.js';

export interface Lookup extends Known {
  readonly plan?: Pick<Plan, 'sources' | 'jobs' | 'vocabulary'>;
  /** Check only these, given from the root. */
  readonly paths?: readonly string[];
}

export const commandText = (command: Command): string =>
  typeof command === 'string' ? command.trim() : shell.quote(command);

/** A name is looked up in the config, then among the checks that were found, then among the tools. Else it is a command. */
export function jobsBySource(sources: readonly string[], lookup: Lookup): Map<string, Job[]> {
  const { root, tools, config, plan, paths = [] } = lookup;
  const jobsOf = (source: string): Job[] => {
    const declared = own(config, source);
    const found = !plan || declared || paths.length > 0 ? [] : plannedFor(source, plan, tools);
    if (found.length > 0) return found;
    const tool = declared ? undefined : tools.find(({ name }) => name === source);
    if (tool)
      return [jobOf(usualStep(tool, pathsFor(tool, paths, root), scopeAt(root)), root, { source, via: source }, false)];
    const check = declared ?? { run: source };
    return stepsOf(source, check, lookup).map((step) =>
      jobOf(step, root, { source, via: commandText(check.run) }, true),
    );
  };
  return new Map(sources.map((source) => [source, jobsOf(source)]));
}

export function jobsFor(sources: readonly string[], lookup: Lookup): Job[] {
  return inOrder([...jobsBySource(sources, lookup).values()].flat());
}

/**
 * The name of a tool that is not among the plan's checks stands for all its calls. In a folder with none, it stands for
 * those of a tool that does its work.
 */
function plannedFor(source: string, { sources, jobs }: Pick<Plan, 'sources' | 'jobs'>, tools: readonly Tool[]): Job[] {
  const standIns = tools.filter(({ replaces }) => replaces?.includes(source)).map(({ name }) => name);
  const checks = jobs.filter((job) => job.source !== '');
  const calledIn = new Set(checks.filter(({ tool }) => tool === source).map(({ folder }) => folder));
  const isMeant = ({ tool, folder }: Job): boolean =>
    tool === source || (standIns.includes(tool) && !calledIn.has(folder));
  const wanted = new Set(
    sources.includes(source) ? jobs.filter((job) => job.source === source) : checks.filter(isMeant),
  );
  const byId = new Map(jobs.map((job) => [job.id, job]));
  for (const job of wanted) {
    for (const before of [...job.needs, ...job.after].flatMap((id) => byId.get(id) ?? [])) {
      if (before.role === 'build' || (before.tool && before.writes)) wanted.add(before);
    }
  }
  return [...wanted].map((job) => ({ ...job, source }));
}

/** The steps of a command that a person named. All of it runs, whatever its parts are called. */
export function stepsOf(source: string, { run, cwd = '.', format, pattern }: DeclaredCheck, lookup: Lookup): Step[] {
  const { root, tools, plan, paths = [] } = lookup;
  const scope = scopeAt(resolve(root, cwd));
  refuseMistakes(source, { run, cwd, format, pattern }, root);
  const text =
    `${commandText(run)} ${shell.quote(paths.map((path) => (cwd === '.' ? path : join(root, path))))}`.trim();
  const follower = followerOf(tools, { ...(plan?.vocabulary ?? NO_VOCABULARY), rewrite: [], never: [] }, false);
  const steps = format || pattern !== undefined ? [] : setup.readingOnce(() => follower.text(text, scope));
  // Where nothing known is reached, taking the command apart gains nothing.
  const isKnown = steps.length === 1 || steps.some(({ tool, trail }) => tool || trail.length > 0);
  const chosen = isKnown ? steps : [follower.whole(text, scope)];
  // The name that the config gives it may be all that says what it is for.
  const [only, another] = chosen;
  if (only?.role === 'other' && !another) only.role = follower.roles.ofName(source);
  return chosen;
}

/** Those of the paths that are in a tool's language. */
function pathsFor({ name, accepts }: Tool, paths: readonly string[], root: string): string[] {
  const accepted = paths.filter((path) => {
    const entry = statSync(join(root, path), { throwIfNoEntry: false });
    if (!entry)
      throw nothingChecked(
        `${name} cannot check "${path}", which does not exist.`,
        'Give paths from the root of the project.',
      );
    return entry.isDirectory() || accepts(path);
  });
  if (accepted.length > 0 || paths.length === 0) return accepted;
  throw nothingChecked(
    `None of the paths is a file that ${name} checks.`,
    'Name other paths, or choose another check.',
  );
}

/** Each job once, for the first check that has it, and after those that it waits for. */
export function inOrder(jobs: readonly Job[]): Job[] {
  const byId = new Map<string, Job>();
  for (const job of jobs) {
    const first = byId.get(job.id) ?? job;
    const both = (key: 'needs' | 'after'): string[] => [...new Set([...first[key], ...job[key]])];
    byId.set(job.id, { ...first, writes: first.writes || job.writes, needs: both('needs'), after: both('after') });
  }
  const [ordered, seen] = [[] as Job[], new Set<string>()];
  const visit = (id: string): void => {
    const job = byId.get(id);
    if (!job || seen.has(id)) return;
    seen.add(id);
    for (const before of [...job.needs, ...job.after]) visit(before);
    ordered.push(job);
  };
  for (const id of byId.keys()) visit(id);
  return ordered;
}
