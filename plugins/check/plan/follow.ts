// Follows a command through scripts, chains, pipes and runners down to the tools. It reads files and runs nothing.
import { basename, resolve } from 'node:path';
import { type Hop, type Package, shell, type Tool } from '../../../sdk/index.js';
import type { Vocabulary } from './job.js';
import { workspacePackages } from './packages.js';
import { Roles } from './roles.js';
import { type Scope, withAssignments } from './scope.js';
import { Sequence, type Step } from './step.js';
import { toolStep } from './tool-step.js';
import { formatterAskedBy, INERT, wholeStep } from './whole-step.js';

/** Follows one kind of program into what it runs. Null when this call of it cannot be followed. */
export type Runner = (words: readonly shell.Word[], scope: Scope, follower: Follower) => Step[] | null;

/** Scripts that call one another several times over can multiply without end. */
const MOST_COMMANDS = 20_000;
const LONGEST_TRAIL = 20;

export class Follower {
  readonly roles: Roles;
  readonly #workspaces = new Map<string, Package[]>();
  readonly #peeking = new Set<string>();
  #commands = 0;

  /** With `checksOnly`, a tool that is told to rewrite files is followed too, as the check that it can be. */
  constructor(
    private readonly runnerOf: (program: string) => Runner | undefined,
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
    const stages = shell.stagesOf(text, stopsAtFailure);
    const whole = stopsAtFailure && text.trim().includes('\n') ? `set -e\n${text.trim()}` : text.trim();
    return (stages && this.#stages(stages, scope)) ?? this.#opaque(whole, scope);
  }

  /** The steps of a simple command. */
  words(words: readonly shell.Word[], scope: Scope): Step[] {
    return this.known(words, scope) ?? [this.whole(shell.textOf(words), scope)];
  }

  /** The same, or null when it is neither a tool nor a runner that can be followed. */
  known(words: readonly shell.Word[], scope: Scope): Step[] | null {
    const [program] = words;
    if (!program?.isFixed || ++this.#commands > MOST_COMMANDS) return null;
    const step = toolStep([], words, scope, this);
    if (step) return [step];
    return this.runnerOf(basename(program.value))?.(words, scope, this) ?? null;
  }

  /** A step that runs some text as it is. `behind` is what is known of the commands that it will run in turn. */
  whole(command: string, scope: Scope, behind = ''): Step {
    return wholeStep(command, behind, scope, this);
  }

  /** What each of the commands inside one that runs whole would lead to, as far as that can be seen. */
  peek(whole: string, commands: readonly shell.Word[][], scope: Scope): Step[][] {
    const key = `${scope.folder}\0${whole}`;
    if (this.#peeking.has(key) || this.#peeking.size >= LONGEST_TRAIL) return [];
    this.#peeking.add(key);
    const reached = commands.map((words) => (shell.textOf(words) === whole ? [] : (this.known(words, scope) ?? [])));
    this.#peeking.delete(key);
    return reached;
  }

  #stages(stages: readonly shell.Stage[], start: Scope): Step[] | null {
    const sequence = new Sequence();
    const seen = new Set<string>();
    let scope = start;
    for (const stage of stages) {
      const [program = '', ...args] = shell.valuesOf(stage.words);
      if (shell.changesTheShell(program) || (program === '' && Object.keys(stage.env).length > 0)) {
        const changed = stage.words.every(({ isFixed }) => isFixed) ? changedBy(program, args, stage, scope) : null;
        if (!changed) return null;
        scope = changed;
        continue;
      }
      if (program === 'exit') return null;
      // A message is kept where it is saved, or made by a command.
      if (
        INERT.includes(program) &&
        stage.text === shell.textOf(stage.words) &&
        shell.commandsIn(stage.text).length === 1
      )
        continue;

      // A command that stands twice in one script is one job.
      const key = JSON.stringify([scope.folder, scope.env, stage.text]);
      if (seen.has(key)) continue;
      seen.add(key);
      const found =
        (stage.inner
          ? this.#stages(stage.inner, scope)
          : this.known(stage.words, { ...scope, env: { ...scope.env, ...stage.env } })) ??
        this.#opaque(stage.text, scope);
      for (const step of found) {
        // A check's failure counts wherever it stands.
        const isIgnored = stage.losesExitCode && !['check', 'test'].includes(step.role);
        if (stage.losesExitCode || stage.isPiped)
          step.launch = { ...step.launch, exit_code: isIgnored ? 'ignored' : 'doubtful' };
      }
      sequence.add(found, stage.isGuarded);
    }
    return sequence.steps;
  }

  #opaque(text: string, scope: Scope): Step[] {
    return [formatterAskedBy(text, scope, this) ?? this.whole(text, scope)];
  }
}

/** The scope after `cd`, `export` or an assignment. Null after anything else that changes the shell. */
function changedBy(program: string, args: readonly string[], { env }: shell.Stage, scope: Scope): Scope | null {
  const [first = ''] = args;
  if (program === '') return { ...scope, env: { ...scope.env, ...env } };
  if (program === 'cd' && args.length === 1 && first !== '-') return { ...scope, folder: resolve(scope.folder, first) };
  // The project's environment is on PATH already.
  if ((program === 'source' || program === '.') && /^(\.\/)?\.?venv\/bin\/activate$/.test(first)) return scope;
  if (program !== 'export' || !args.every((arg) => arg.includes('='))) return null;
  return withAssignments(scope, args);
}
