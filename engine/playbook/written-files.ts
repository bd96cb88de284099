import { asFixbookError } from '../errors/fixbook-error.js';
import type { Problems } from '../errors/problem.js';
import type { Located } from '../source/located.js';
import { readYaml } from '../source/read-yaml.js';
import { hoistPhases } from './phases.js';
import type { Shelf } from './shelf.js';

/** The text of a file that a playbook names. When it cannot be read, the problem points at the name. */
export function readNamedFile(file: string, reference: Located, shelf: Shelf, problems: Problems): string | undefined {
  try {
    return shelf.read(file);
  } catch (error) {
    const {
      message,
      problems: [inside],
    } = asFixbookError(error);
    if (inside) problems.add(inside);
    else
      problems.error(
        reference.span,
        'missing-file',
        message,
        "The path is from this playbook's folder, or this phase's.",
      );
    return undefined;
  }
}

/** Playbooks as they are written, each with the files of its phases, and each read once. */
export class WrittenFiles {
  readonly #playbooks = new Map<string, Located | undefined>();
  readonly #owners = new Map<string, string>();

  constructor(private readonly shelf: Shelf) {}

  read(file: string, problems: Problems): Located | undefined {
    if (!this.#playbooks.has(file)) this.#playbooks.set(file, this.#parse(file, problems));
    return this.#playbooks.get(file);
  }

  /** The playbook's file that brought in this file of a phase. */
  ownerOf(file: string): string | undefined {
    return this.#owners.get(file);
  }

  #parse(file: string, problems: Problems): Located | undefined {
    const readPhase = (phaseFile: string, reference: Located): Located | undefined => {
      this.#owners.set(phaseFile, file);
      const text = readNamedFile(phaseFile, reference, this.shelf, problems);
      return text === undefined ? undefined : readYaml(phaseFile, text, problems);
    };
    const written = readYaml(file, this.shelf.read(file), problems);
    return written && hoistPhases(written, readPhase, problems);
  }
}
