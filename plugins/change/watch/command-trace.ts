// Follows the commands of the checks to the files and scripts that they run. It reads files and runs nothing.
import { basename, dirname, join, relative, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { disk, type Hop, isAmong, matching, own, type Reached, type Survey, setup, shell } from '../../../sdk/index.js';
import type { Terms } from '../terms-schema.js';
import { isMakefile, makefileParts } from '../text/makefile-parts.js';

/** `$DIR/` or `$(dirname "$0")/`, by which a script names what lies beside it. */
const COMPUTED_FOLDER = /^(?:\$\(.*\)|\$\{[^}]*\}|\$\w+|`.*`)(?=\/)/;

/** An argument may be a command itself, as in `concurrently 'tsc -b'` and `--exec=tsc`. */
const wordsIn = (argument: string): string[] => argument.split('=').flatMap(shell.commandsIn).flatMap(shell.valuesOf);
const workOf = ({ tool, command }: Reached): string => tool?.name ?? command;

/** Paths are absolute. */
export class CommandTrace {
  readonly files = new Set<string>();
  /** The names of scripts and tasks, by the manifest that has them or would have. */
  readonly scripts = new Map<string, Set<string>>();
  readonly words = new Set<string>();
  /** The nearest package.json. */
  readonly manifest: string;
  readonly #top: string;
  readonly #seen = new Set<string>();
  readonly #work = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly survey: Survey,
    private readonly terms: Terms,
  ) {
    const folders = setup.foldersUpToRepository(root);
    this.#top = folders.at(-1) ?? root;
    this.manifest = folders.map((one) => join(one, 'package.json')).find(disk.isFile) ?? join(root, 'package.json');
  }

  /** `folder` is where the command that names the file runs. */
  isTraceable(file: string, folder = this.root): boolean {
    const { check_commands, test_files } = this.terms;
    return (
      disk.isFile(file) &&
      !relative(this.#top, file).startsWith('../') &&
      ![this.root, folder].some((base) => isAmong(relative(base, file), check_commands.except)) &&
      // Tests have rules of their own, under which they can gain cases.
      !isAmong(relative(this.root, file), test_files)
    );
  }

  /** Whether some shell text leads to a tool or a script that the checks lead to. */
  overlaps(text: string, folder: string): boolean {
    return shell
      .commandsIn(text)
      .some((words) => this.survey.follow(words, folder).some((step) => this.#work.has(workOf(step))));
  }

  /** `home` is the folder of the file that the text is from. */
  follow(text: string, start: string, home = start): void {
    const key = [text, start, home].join('\0');
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    // A `cd` may be in a branch or a subshell, so the folder that it leaves is still tried.
    let folder = start;
    for (const words of shell.commandsIn(text)) {
      const [program, target = ''] = shell.valuesOf(words);
      if (program === 'cd' || program === 'pushd') folder = resolve(folder, target);
      else for (const one of new Set([start, folder])) this.#followCommand(words, one, home);
    }
  }

  #followCommand(words: readonly shell.Word[], folder: string, home: string): void {
    const { check_commands: syntax } = this.terms;
    const values = shell.valuesOf(words).map((value) => value.replace(COMPUTED_FOLDER, '.'));
    const [[program = '', first = ''], command] = [values, values.join(' ')];
    const mentioned = [...values, ...values.flatMap(wordsIn)];
    for (const word of mentioned) this.words.add(word);
    if (syntax.looking?.some((pattern) => matching.first(command, pattern))) return;

    const inline = values.findIndex((value) => /^-\w*c$/.test(value));
    if (/^(ba|da|z)?sh$/.test(basename(program)) && inline > 0) {
      this.follow(values[inline + 1] ?? '', folder, home);
      return;
    }
    const placesOf = (path: string): string[] =>
      [folder, home, this.root, dirname(this.manifest)].map((base) => resolve(base, path));
    if (program === 'source' || program === '.') for (const file of placesOf(first)) this.#addFile(file, folder, true);
    const implied = mentioned.flatMap((word) => own(syntax.implied, basename(word)) ?? []);
    const named = [
      ...syntax.files.flatMap((pattern) => Array.from(matching.all(command, pattern), matching.captured)),
      // An argument may be the folder to work in, as in `make -C docs`.
      ...['.', ...values].flatMap((place) => implied.map((name) => join(place, name))),
    ];
    for (const file of named.flatMap(placesOf)) this.#addFile(file, folder);
    for (const name of Array.from(matching.all(command, syntax.scripts), matching.captured).flatMap(wordsIn)) {
      const manifest = disk.isFile(join(folder, 'package.json')) ? join(folder, 'package.json') : this.manifest;
      if (setup.scriptIn(dirname(manifest), name) !== '') this.#addScript(manifest, name);
    }
    for (const step of this.survey.follow(words, folder)) {
      this.#work.add(workOf(step));
      for (const hop of step.trail) this.#addHop(hop);
      this.follow(step.command, step.folder);
    }
  }

  #addHop({ file, name, folder }: Hop): void {
    if (basename(file) === 'package.json') this.#addScript(file, name);
    else if (basename(file) === 'pyproject.toml') this.#scriptsOf(file).add(name);
    else this.#addFile(file, folder);
  }

  #scriptsOf(manifest: string): Set<string> {
    const names = this.scripts.get(manifest) ?? new Set<string>();
    this.scripts.set(manifest, names);
    return names;
  }

  #addScript(manifest: string, name: string): void {
    for (const script of [`pre${name}`, name, `post${name}`]) {
      this.#scriptsOf(manifest).add(script);
      this.follow(setup.scriptIn(dirname(manifest), script), dirname(manifest));
    }
  }

  /** A file that is sourced or included holds commands, whatever its name. */
  #addFile(file: string, folder: string, isIncluded = false, isMade = isMakefile(file)): void {
    if (this.files.has(file) || !this.isTraceable(file, folder)) return;
    this.files.add(file);
    if (!isIncluded && !isAmong(relative(this.root, file), this.terms.check_commands.followed)) return;
    if (!isMade) {
      this.follow(setup.textOf(file), folder, dirname(file));
      return;
    }
    const { recipes, lines, includes } = makefileParts(setup.textOf(file));
    // A variable may hold a command.
    for (const text of [...Object.values(recipes), ...lines.flatMap((line) => line.split(/=(.*)/)[1] ?? [])])
      this.follow(text, folder, dirname(file));
    const globs = includes.map((path) => path.replace(COMPUTED_FOLDER, '.'));
    for (const cwd of new Set([folder, dirname(file)])) {
      for (const included of fastGlob.sync(globs, { cwd, dot: true, suppressErrors: true }))
        this.#addFile(resolve(cwd, included), folder, true, true);
    }
  }
}
