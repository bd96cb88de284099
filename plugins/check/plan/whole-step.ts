// A command that cannot be followed, and what can be told of it all the same.

import { shell } from '../../../sdk/index.js';
import { type NamedCommand, namesIn, type Role } from './roles.js';
import type { Scope } from './scope.js';
import type { Step } from './step.js';
import { type Judge, toolStep } from './tool-step.js';

interface Follower extends Judge {
  peek(whole: string, commands: readonly shell.Word[][], scope: Scope): Step[][];
}

/** These neither check nor make anything. */
export const INERT = ['echo', 'printf', 'true', ':', 'set'];
/** With these, a script only steers, or turns a formatter's list of files into an exit code. */
const PLUMBING = [
  ...INERT,
  'test',
  '[',
  'diff',
  'grep',
  'wc',
  'tee',
  'cat',
  'exit',
  'false',
  'read',
  'cd',
  'dirname',
  'export',
];

const workIn = (text: string): shell.Word[][] =>
  shell.commandsIn(text).filter(([program]) => !PLUMBING.includes(program?.value ?? ''));
const namesOf = (commands: readonly shell.Word[][]): NamedCommand[] => commands.map(shell.valuesOf).map(namesIn);

/** `behind` is what is known of the commands that it will run in turn, such as the text of its script. */
export function wholeStep(command: string, behind: string, scope: Scope, follower: Follower): Step {
  const isDoubtful = shell.mayHideFailure(command) || (behind !== '' && shell.mayHideFailure(behind));
  const env = { ...scope.ambient, ...scope.env };
  return {
    folder: scope.folder,
    command,
    ownEnv: scope.env,
    trail: scope.trail,
    role: roleOf(command, behind, scope, follower),
    launch: { program: [], args: [], expand: '', env, exit_code: isDoubtful ? 'doubtful' : 'own' },
    needs: new Set(),
    after: new Set(),
  };
}

function roleOf(command: string, behind: string, scope: Scope, follower: Follower): Role {
  const { roles, checksOnly } = follower;
  const [own, hidden] = [workIn(command), workIn(behind)];
  const trail = scope.trail.map(({ name }) => name);
  const byName = roles.ofCommands(namesOf(own), trail);
  if (!checksOnly || byName === 'never') return byName;
  // Whatever it leads to runs with it, and as it is written.
  const reached = follower.peek(command, [...own, ...hidden], scope);
  const isUnsafe = ({ role, use }: Step): boolean => role === 'never' || use === 'rewrites';
  if (roles.ofCommands(namesOf(hidden), []) === 'never' || reached.flat().some(isUnsafe)) return 'never';
  const checking = reached.filter(
    (steps) => steps.length > 0 && steps.every(({ role, use }) => role === 'check' && use !== 'builds'),
  );
  const work = hidden.length > 0 ? hidden.filter(([program]) => program?.value !== 'make') : own;
  return byName === 'other' && work.length > 0 && checking.length >= work.length ? 'check' : byName;
}

/** The step of a formatter, where some text is only a way to ask it, as `test -z "$(gofmt -l .)"` is. */
export function formatterAskedBy(text: string, scope: Scope, follower: Follower): Step | null {
  const [call, another] = workIn(text);
  const step =
    call && !another && !shell.commandsIn(text).some(([program]) => program?.value === 'cd')
      ? toolStep([], call, scope, follower)
      : null;
  return step?.tool?.role === 'formatter' && step.use === 'checks' && !/\$[\w{]/.test(step.launch.expand) ? step : null;
}
