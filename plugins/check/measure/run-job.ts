import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  type ActionContext,
  argv,
  type Exec,
  inShell,
  matching,
  missingTool,
  nothingChecked,
  type Package,
  PIPEFAIL_SHELL,
  type Report,
  setup,
  shell,
  type Tool,
  type ToolCall,
} from '../../../sdk/index.js';
import { callTool, execIn, type Place } from '../call-tool.js';
import { type Job, labelOf } from '../plan/job.js';
import type { Known } from '../sources.js';

export interface Setting extends Known {
  readonly place: ActionContext;
  /** For each job. 0 is no limit. */
  readonly timeoutMs: number;
  readonly paths: readonly string[];
  readonly isFirst: boolean;
  readonly isDryRun: boolean;
}

export const CACHE_FOLDER = 'check-cache';

/** Task runners neither replay a verdict from their caches nor stop at the first package that fails. */
function runnerSettings({ command }: Job, root: string): Record<string, string> {
  const hasOwnShell = process.env.npm_config_script_shell || /^script-shell/m.test(setup.textOf(join(root, '.npmrc')));
  return {
    TURBO_FORCE: 'true',
    // Or turbo would not pass the shell on.
    TURBO_ENV_MODE: 'loose',
    NX_SKIP_NX_CACHE: 'true',
    NX_DAEMON: 'false',
    WIREIT_CACHE: 'none',
    ...(hasOwnShell ? {} : { npm_config_script_shell: PIPEFAIL_SHELL }),
    // npm warns of a setting that it does not know.
    ...(/\bpnpm\b/.test(command) ? { npm_config_bail: 'false' } : {}),
  };
}

/** The files that a pre-commit hook would be given. */
async function filesFor(job: Job, exec: Exec, folder: string, tool?: Tool): Promise<string[]> {
  const { files } = job.launch;
  if (!files) return [];
  const [include, exclude] = [files.include, files.exclude].map((patterns) =>
    patterns.map((pattern) => new RegExp(pattern)),
  );
  const { stdout } = await exec(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const chosen = [...new Set(stdout.split('\0'))].filter(
    (file) =>
      file !== '' &&
      !file.startsWith('.fixbook/') &&
      include?.every((pattern) => matching.test(pattern, file)) &&
      !exclude?.some((pattern) => matching.test(pattern, file)) &&
      (tool?.accepts(file) ?? true) &&
      existsSync(join(folder, file)),
  );
  if (chosen.length === 0)
    throw nothingChecked(`No file is one that \`${job.command}\` is for.`, `See the hook in ${job.via}.`);
  return chosen.map(argv.path);
}

/** Lends `use` the call that a job makes of its tool, with globs and variables expanded by a shell. */
export async function callJob<Result>(
  job: Job,
  tool: Tool,
  { place, timeoutMs }: { readonly place: Place; readonly timeoutMs: number },
  use: (call: ToolCall) => Promise<Result>,
): Promise<Result> {
  const { program, expand, env } = job.launch;
  const folder = resolve(place.root, job.folder);
  const exec = execIn({ folder, env, timeoutMs }, place);
  const expanded = expand === '' ? null : await exec(inShell(`for word in ${expand}; do printf '%s\\0' "$word"; done`));
  const args = [
    ...(expanded?.stdout.split('\0').slice(0, -1) ?? job.launch.args),
    ...(await filesFor(job, exec, folder, tool)),
  ];
  return callTool(tool, { folder, program, args, env, timeoutMs }, place, (call) =>
    use({ ...call, shown: job.command }),
  );
}

/** Outside a repository, fixbook's own folder is in the project, and no cache is kept. A private tree has its own. */
export function cacheOf({ id }: Job, { root, storeDirectory, git }: ActionContext, { scratch }: ToolCall): string {
  if (git.origin !== root && git.directories) return join(git.directories.own, 'fixbook', CACHE_FOLDER, id);
  return storeDirectory.startsWith(join(root, '.fixbook'))
    ? join(scratch, 'cache')
    : join(storeDirectory, CACHE_FOLDER, id);
}

/** The layout of a file that git ignores, such as another check's log, is in no commit and no fresh clone. */
async function withoutIgnoredLayout(report: Report, folder: string, exec: Exec): Promise<Report> {
  const files = report.findings.flatMap(({ code, file }) => (code === 'format' && file ? file : []));
  if (files.length === 0) return report;
  const { stdout } = await exec(['git', 'check-ignore', '-z', '--stdin'], { cwd: folder, stdin: files.join('\0') });
  const ignored = new Set(stdout.split('\0'));
  return {
    ...report,
    findings: report.findings.filter(({ code, file = '' }) => code !== 'format' || file === '' || !ignored.has(file)),
  };
}

/** Runs one job. It throws `missing-tool` or `nothing-checked` when there is nothing to report. */
export async function runJob(job: Job, setting: Setting, packages: readonly Package[]): Promise<Report> {
  const { root, place, timeoutMs, paths, isFirst, isDryRun } = setting;
  const folder = resolve(root, job.folder);
  if (!existsSync(folder))
    throw missingTool(`\`${labelOf(job)}\` could not run: there is no such folder.`, `Correct \`${job.via}\`.`);
  const tool = setting.tools.find(({ name }) => name === job.tool);
  if (tool) {
    const report = await callJob(job, tool, setting, (call) => {
      const cache = isDryRun ? join(call.scratch, 'cache') : cacheOf(job, place, call);
      return tool.measure({
        ...call,
        paths,
        cache,
        isFirst,
        build: job.writes && !isDryRun && tool.role !== 'test-runner',
      });
    });
    if (report.exitCode === 0 || report.findings.length > 0) return withoutIgnoredLayout(report, folder, place.exec);
    // A plugin's tool need not have gone through `reportOf`.
    const message = `\`${job.command}\` failed with exit code ${report.exitCode}, and ${tool.name} read no finding.`;
    return { ...report, findings: [{ tool: tool.name, kind: 'unreadable', message }] };
  }
  const exec = execIn({ folder, env: { ...runnerSettings(job, root), ...job.launch.env }, timeoutMs }, place);
  const command = `${job.command} ${shell.quote(await filesFor(job, exec, folder))}`.trim();
  const { readWhole } = await import('./read-whole.js');
  const yarn = setup.usesPlugAndPlay(folder) && !/^(yarn|npm|make) /.test(command) ? ['yarn', 'exec'] : [];
  const result = await exec([...yarn, PIPEFAIL_SHELL, '-c', command]);
  return {
    ...readWhole(result, job, folder, setting, packages),
    output: `${result.stdout.trimEnd()}\n${result.stderr}`,
  };
}
