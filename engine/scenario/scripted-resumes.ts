import type { PolicyAfter } from '../journal/timeline.js';
import type { Terms } from '../machine/world.js';
import type { Resume, Scenario } from './scenario.js';

/** The terms of a simulated run, which change as it comes to each of the scenario's `resumes`. */
export class ScriptedResumes {
  readonly #visits = new Map<Resume, number>();
  /** Those that wait for the work of a visit to end, by its key. */
  readonly #due = new Map<string, Resume[]>();
  readonly #made: Resume[] = [];
  #terms: Terms;

  constructor(
    private readonly scenario: Scenario,
    private readonly policyAfter: PolicyAfter,
  ) {
    // A key that does not exist is the scenario's fault, and must not pass for a failure of the step.
    policyAfter(scenario.resumes.map(({ policy }) => policy));
    this.#terms = this.#afterMade();
  }

  get terms(): Terms {
    return this.#terms;
  }

  get unmade(): Resume[] {
    return this.scenario.resumes.filter((resume) => !this.#made.includes(resume));
  }

  arrive(key: string, names: readonly string[]): void {
    for (const resume of this.scenario.resumes.filter(({ state }) => names.includes(state.name))) {
      const visits = (this.#visits.get(resume) ?? 0) + 1;
      this.#visits.set(resume, visits);
      if (visits !== resume.visit) continue;
      if (resume.when === 'before') this.#make(resume);
      else this.#due.set(key, [...(this.#due.get(key) ?? []), resume]);
    }
  }

  endWork(key: string): void {
    for (const resume of this.#due.get(key) ?? []) this.#make(resume);
    this.#due.delete(key);
  }

  #make(resume: Resume): void {
    this.#made.push(resume);
    this.#terms = this.#afterMade();
  }

  #afterMade(): Terms {
    return {
      policy: this.policyAfter(this.#made.map(({ policy }) => policy)),
      finishing: [this.scenario, ...this.#made].some(({ finishing }) => finishing),
    };
  }
}
