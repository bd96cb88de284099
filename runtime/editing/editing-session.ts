import { existsSync } from 'node:fs';
import { groupBy } from '../../engine/data/group-by.js';
import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import { type Problem, Problems, problemAt } from '../../engine/errors/problem.js';
import type { Located } from '../../engine/source/located.js';
import { realPathOf, type Unsaved, withUnsaved } from '../../engine/source/unsaved.js';
import { readProject } from '../project/open-project.js';
import type { ProjectOptions } from '../project/project.js';
import { checkProject } from '../workbench/check-project.js';
import { mendYaml } from './mend-yaml.js';
import { startOf } from './name.js';
import { type Answer, namesAt } from './names-at.js';
import { isWithin, isYaml, type Subject, subjectOf } from './subject.js';

/** The texts of an editor's open files, by their paths. They have no BOM, and their lines end in LF. */
export type Buffers = ReadonlyMap<string, string>;

export interface SessionOptions {
  /** The folders that the editor has open. */
  folders(): readonly string[];
  readonly runsPlugins: boolean;
  /** Told once of each plugin, before it is imported. */
  onPlugin(specifier: string, root: string): void;
}

/** Answers an editor's questions about its open files. It keeps no answer, so none can be stale. */
export class EditingSession {
  readonly #announced = new Set<string>();

  constructor(private readonly options: SessionOptions) {}

  /** What `check` finds in each project that has a file open, and in the open files that it must be given by name. */
  async problems(buffers: Buffers): Promise<Problem[]> {
    const found = new Problems();
    const subjects = [...buffers.keys()].flatMap((path) => this.#subjectOf(path, buffers) ?? []);
    for (const [root, open] of groupBy(subjects, (subject) => subject.root)) {
      const options = await this.#projectOptions(root, found);
      const check = async (targets: readonly string[]): Promise<readonly string[]> => {
        try {
          const report = await withUnsaved(unsavedOf(buffers), () => checkProject(targets, options));
          for (const problem of report.problems) found.add(problem);
          return [...report.playbooks.map(({ file }) => file), ...report.scenarioFiles, ...report.recipeFiles];
        } catch (thrown) {
          for (const problem of problemsOf(thrown, open)) found.add(problem);
          return [];
        }
      };
      const checked = await check([]);
      const others = open.flatMap(({ whole }) => whole ?? []).filter((file) => !checked.includes(file));
      if (others.length > 0) await check([...new Set(others)]);
    }
    return found.list();
  }

  async namesAt(buffers: Buffers, path: string, offset: number): Promise<Answer | undefined> {
    const subject = this.#subjectOf(path, buffers);
    if (!subject) return undefined;
    const options = await this.#projectOptions(subject.root, new Problems());
    // Another file that is half typed still has its plugins, states and types to give.
    const mend = (file: string, text: string): string => (isYaml(file) && mendYaml(file, [text])?.span.text) || text;
    const mended = new Map([...unsavedOf(buffers)].map(([file, text]) => [file, mend(file, text)]));
    const project = await withUnsaved(mended, () => readProject(options, new Problems()));
    return namesAt(subject, buffers.get(path) ?? '', offset, project, mended);
  }

  #subjectOf(path: string, buffers: Buffers): Subject | undefined {
    const folders = this.options.folders().map(realPathOf);
    const subject = withUnsaved(unsavedOf(buffers), () => subjectOf(path, folders, [...buffers.keys()]));
    return subject && existsSync(subject.root) ? subject : undefined;
  }

  /** Only the plugins of the saved config are imported: half of a path may well name some other script. */
  async #projectOptions(root: string, problems: Problems): Promise<ProjectOptions> {
    const keyOf = ({ span, value }: Located): string => `${root}\n${span.file}\n${value}`;
    const saved = new Set<string>();
    const note = (entry: Located): boolean => !saved.add(keyOf(entry));
    // The check that follows reports whatever is wrong with the config.
    await readProject({ cwd: root, mayImport: note }, new Problems()).catch(() => {});

    const refusalOf = (entry: Located): string | undefined => {
      if (!this.options.runsPlugins) return 'The language server was started with --no-plugins.';
      if (!this.options.folders().some((folder) => isWithin(realPathOf(folder), root)))
        return 'Its project is outside the folders that the editor has open.';
      return saved.has(keyOf(entry)) ? undefined : 'Save this file to load it.';
    };
    const mayImport = (entry: Located): boolean => {
      const refusal = refusalOf(entry);
      if (refusal) {
        problems.warn(
          entry.span,
          'plugin-not-loaded',
          'This plugin is not loaded, so its actions are unknown.',
          refusal,
        );
        return false;
      }
      if (!this.#announced.has(keyOf(entry))) this.options.onPlugin(String(entry.value), root);
      this.#announced.add(keyOf(entry));
      return true;
    };
    return { cwd: root, mayImport };
  }
}

function unsavedOf(buffers: Buffers): Unsaved {
  return new Map([...buffers].map(([path, text]) => [realPathOf(path), text]));
}

/** A failure that has no place of its own is shown at the top of every file that it kept from being checked. */
function problemsOf(thrown: unknown, open: readonly Subject[]): readonly Problem[] {
  const { code, message, hint = '', problems } = asFixbookError(thrown);
  return problems.length > 0 ? problems : open.map(({ file }) => problemAt(startOf(file), code, message, hint));
}
