// Follows a command through scripts, chains, pipes and runners down to the tools. It reads files and runs nothing.
import { basename, resolve } from 'node:path';
import type { Tool } from '../../../sdk/tool.js';
import type { Vocabulary } from './job.js';
import { type Package, workspacePackages } from './packages.js';
import { type NamedCommand, namesIn, Roles } from './roles.js';
import { RUNNERS } from './runners/index.js';
import { type Scope, withAssignments } from './scope.js';
import {
  changesTheShell,
  commandsIn,
  mayHideFailure,
  type ShellWord,
  type Stage,
  shellText,
  stagesOf,
  valuesOf,
} from './shell.js';
import { type Hop, putAfter, type Step } from './step.js';
import { toolStep } from './tool-step.js';

/** Follows one kind of program into what it runs. Null when this call of it cannot be followed. */
export type Runner = (words: readonly ShellWord[], scope: Scope, follower: Follower) => Step[] | null;

/** These neither check nor make anything. */
const INERT = ['echo', 'printf', 'true', ':', 'set'];
/** With these, a script turns a formatter's list of files into an exit code. */
const PLUMBING = [...INERT, 'test', '[', 'diff', 'grep', 'wc', 'tee', 'cat', 'exit', 'false', 'read'];
/** Scripts that call one another several times over can multiply without end. */
const MOST_COMMANDS = 20_000;
const LONGEST_TRAIL = 20;

export class Follower {
  readonly roles: Roles;
  readonly #workspaces = new Map<string, Package[]>();
  #commands = 0;

  /** With `checksOnly`, a tool that is told to rewrite files is followed too, as the check that it can be. */
  constructor(
    readonly tools: readonly Tool[],
    vocabulary: Vocabulary,
    readonly checksOnly: boolean,
  ) {
    this.roles = new Roles(vocabulary);
  }

  members(workspaceRoot: string): Package[] {
    const packages = this.#workspaces.get(workspaceRoot) ?? workspacePackages(workspaceRoot);
    this.#workspaces.set(workspaceRoot, packages);
    return packages;
  }

  /** The scope inside a script or target, or null when that would go round in a circle. */
  enter(scope: Scope, hop: Hop): Scope | null {
    const isCircle = scope.trail.some(({ file, name }) => file === hop.file && name === hop.name);
    if (isCircle || scope.trail.length >= LONGEST_TRAIL || ++this.#commands > MOST_COMMANDS) return null;
    return { ...scope, folder: hop.folder, trail: [...scope.trail, hop] };
  }

  /** The steps of some shell text. What cannot be followed is a step that runs whole. */
  text(text: string, scope: Scope, stopsAtFailure = false): Step[] {
    const stages = stagesOf(text, stopsAtFailure);
    const whole = stopsAtFailure && text.trim().includes('\n') ? `set -e\n${text.trim()}` : text.trim();
    return (stages && this.#stages(stages, scope)) ?? this.#opaque(whole, scope);
  }

  /** The steps of a simple command. */
  words(words: readonly ShellWord[], scope: Scope): Step[] {
    return this.known(words, scope) ?? [this.whole(shellText(words), scope)];
  }

  /** The same, or null when it is neither a tool nor a runner that can be followed. */
  known(words: readonly ShellWord[], scope: Scope): Step[] | null {
    const [program] = words;
    if (!program?.isFixed || ++this.#commands > MOST_COMMANDS) return null;
    const step = toolStep([], words, scope, this);
    if (step) return [step];
    return RUNNERS.find(({ programs }) => programs.test(basename(program.value)))?.follow(words, scope, this) ?? null;
  }

  /** A step that runs some text as it is. `behind` is what is known of the commands that it will run in turn. */
  whole(command: string, scope: Scope, behind = ''): Step {
    const named = (text: string): NamedCommand[] =>
      commandsIn(text)
        .map(valuesOf)
        .filter(([name = '']) => !PLUMBING.includes(name))
        .map(namesIn);
    const scripts = scope.trail.map(({ name }) => name);
    const role =
      this.roles.ofCommands(named(behind), []) === 'never' ? 'never' : this.roles.ofCommands(named(command), scripts);
    const isDoubtful = mayHideFailure(command) || (behind !== '' && mayHideFailure(behind));
    return {
      folder: scope.folder,
      command,
      ownEnv: scope.env,
      trail: scope.trail,
      role,
      launch: {
        program: [],
        args: [],
        expand: '',
        env: { ...scope.ambient, ...scope.env },
        exit_code: isDoubtful ? 'doubtful' : 'own',
      },
      needs: new Set(),
      after: new Set(),
    };
  }

  #stages(stages: readonly Stage[], start: Scope): Step[] | null {
    const steps: Step[] = [];
    let scope = start;
    for (const stage of stages) {
      const [program = '', ...args] = valuesOf(stage.words);
      if (changesTheShell(program) || (program === '' && Object.keys(stage.env).length > 0)) {
        const changed = stage.words.every(({ isFixed }) => isFixed) ? changedBy(program, args, stage, scope) : null;
        if (!changed) return null;
        scope = changed;
        continue;
      }
      if (program === 'exit') return null;
      // A message is kept where it is saved, or made by a command.
      if (INERT.includes(program) && stage.text === shellText(stage.words) && commandsIn(stage.text).length === 1)
        continue;

      const found =
        (stage.inner
          ? this.#stages(stage.inner, scope)
          : this.known(stage.words, { ...scope, env: { ...scope.env, ...stage.env } })) ??
        this.#opaque(stage.text, scope);
      for (const step of found) {
        // A check's failure counts wherever it stands.
        const isIgnored = stage.losesExitCode && !['check', 'test'].includes(step.role);
        if (isIgnored || stage.losesExitCode || stage.isPiped)
          step.launch = { ...step.launch, exit_code: isIgnored ? 'ignored' : 'doubtful' };
      }
      putAfter(steps, found, stage.isGuarded);
      steps.push(...found);
    }
    return steps;
  }

  /** Text that cannot be followed runs whole, unless it is only a way to ask a formatter, as `test -z "$(gofmt -l .)"` is. */
  #opaque(text: string, scope: Scope): Step[] {
    const [call, another] = commandsIn(text).filter(([program]) => !PLUMBING.includes(program?.value ?? ''));
    const step = call && !another ? toolStep([], call, scope, this) : null;
    const asksFormatter =
      step?.tool?.role === 'formatter' && step.use === 'checks' && !step.launch.expand.match(/\$[\w{]/);
    return [step && asksFormatter ? step : this.whole(text, scope)];
  }
}

/** The scope after `cd`, `export` or an assignment. Null after anything else that changes the shell. */
function changedBy(program: string, args: readonly string[], { env }: Stage, scope: Scope): Scope | null {
  const [first = ''] = args;
  if (program === '') return { ...scope, env: { ...scope.env, ...env } };
  if (program === 'cd' && args.length === 1 && first !== '-') return { ...scope, folder: resolve(scope.folder, first) };
  // The project's environment is on PATH already.
  if ((program === 'source' || program === '.') && /^(\.\/)?\.?venv\/bin\/activate$/.test(first)) return scope;
  if (program !== 'export' || !args.every((arg) => arg.includes('='))) return null;
  return withAssignments(scope, args);
}
