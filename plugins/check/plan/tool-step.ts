import { basename } from 'node:path';
import { commandLine, foldersUpToRepository, hasAny, type Tool } from '../../../sdk/index.js';
import { type ShellWord, shellText, valuesOf } from '../../../sdk/shell.js';
import type { Follower } from './follow.js';
import type { Scope } from './scope.js';
import type { Step } from './step.js';

/** A program elsewhere may be the project's own script, under a tool's name and without its flags. */
const INSTALLED = /^[^/]*$|(^|\/)(node_modules|\.?bin)\//;

/** Yarn's Plug'n'Play has no node_modules/.bin, and only Yarn can start what it has installed. */
export function usesPlugAndPlay(folder: string): boolean {
  return foldersUpToRepository(folder).some((one) => hasAny(one, ['.pnp.cjs']));
}

/** The step for a call of a tool, which `launcher` starts. Null when the words are no such call. */
export function toolStep(
  launcher: readonly ShellWord[],
  [program, ...rest]: readonly ShellWord[],
  { folder, env, ambient, trail }: Scope,
  follower: Follower,
): Step | null {
  if (!program || ![...launcher, program].every(({ isFixed }) => isFixed) || !INSTALLED.test(program.value))
    return null;
  const name = basename(program.value).replace(/@.*|\.[cm]?js$/, '');
  const args = valuesOf(rest);
  for (const tool of follower.tools) {
    const use = tool.programs.includes(name) ? tool.understand(args, folder) : null;
    if (use === null || (use === 'rewrites' && !follower.checksOnly)) continue;
    // A call that only checks does no harm in `typecheck:prod`.
    const isHarmless = (name: string): boolean =>
      use === 'checks' && tool.role !== 'test-runner' && follower.roles.mentionsCheck(name);
    const isForbidden = trail.some(({ name }) => follower.roles.ofName(name) === 'never' && !isHarmless(name));
    const yarn = launcher.length === 0 && usesPlugAndPlay(folder) ? ['yarn', 'exec'] : [];
    return {
      folder,
      command: shellText([...launcher, program, ...rest]),
      tool,
      use,
      ownEnv: env,
      trail,
      role: isForbidden ? 'never' : tool.role === 'test-runner' ? 'test' : 'check',
      launch: {
        program: [...yarn, ...valuesOf(launcher), program.value],
        args,
        expand: rest.every(({ isFixed }) => isFixed) ? '' : shellText(rest),
        env: { ...ambient, ...env },
        exit_code: 'own',
      },
      needs: new Set(),
      after: new Set(),
    };
  }
  return null;
}

/** The step for a tool's usual call. */
export function usualStep(tool: Tool, paths: readonly string[], { folder }: Scope): Step {
  const argv = tool.usual(paths);
  const length = argv[1] === '-m' ? 3 : 1;
  const program = [...(usesPlugAndPlay(folder) ? ['yarn', 'exec'] : []), ...argv.slice(0, length)];
  return {
    folder,
    command: commandLine(argv),
    tool,
    use: 'checks',
    ownEnv: {},
    trail: [],
    role: tool.role === 'test-runner' ? 'test' : 'check',
    launch: { program, args: argv.slice(length), expand: '', env: {}, exit_code: 'own' },
    needs: new Set(),
    after: new Set(),
  };
}
