import { basename } from 'node:path';
import { setup, shell, type Tool } from '../../../sdk/index.js';
import type { Roles } from './roles.js';
import type { Scope } from './scope.js';
import type { Step } from './step.js';

/** What a command is told apart by. */
export interface Judge {
  readonly tools: readonly Tool[];
  readonly roles: Roles;
  readonly checksOnly: boolean;
}

/** A program elsewhere may be the project's own script, under a tool's name and without its flags. */
const INSTALLED = /^[^/]*$|(^|\/)(node_modules|\.?bin)\//;

/** The step for a call of a tool, which `launcher` starts. Null when the words are no such call. */
export function toolStep(
  launcher: readonly shell.Word[],
  [program, ...rest]: readonly shell.Word[],
  { folder, env, ambient, trail }: Scope,
  judge: Judge,
): Step | null {
  if (!program || ![...launcher, program].every(({ isFixed }) => isFixed) || !INSTALLED.test(program.value))
    return null;
  const name = basename(program.value).replace(/@.*|\.[cm]?js$/, '');
  const args = shell.valuesOf(rest);
  for (const tool of judge.tools) {
    const use = tool.programs.includes(name) ? tool.understand(args, folder) : null;
    if (use === null || (use === 'rewrites' && !judge.checksOnly)) continue;
    // A call that only checks does no harm in `typecheck:prod`.
    const isHarmless = (name: string): boolean =>
      use === 'checks' && tool.role !== 'test-runner' && judge.roles.mentionsCheck(name);
    const isForbidden = trail.some(({ name }) => judge.roles.ofName(name) === 'never' && !isHarmless(name));
    const yarn = launcher.length === 0 && setup.usesPlugAndPlay(folder) ? ['yarn', 'exec'] : [];
    return {
      folder,
      command: shell.textOf([...launcher, program, ...rest]),
      tool,
      use,
      ownEnv: env,
      trail,
      role: isForbidden ? 'never' : tool.role === 'test-runner' ? 'test' : 'check',
      launch: {
        program: [...yarn, ...shell.valuesOf(launcher), program.value],
        args,
        expand: rest.every(({ isFixed }) => isFixed) ? '' : shell.textOf(rest),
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
  const program = [...(setup.usesPlugAndPlay(folder) ? ['yarn', 'exec'] : []), ...argv.slice(0, length)];
  return {
    folder,
    command: shell.quote(argv),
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
