// Which test of one run is which test of another.
import { groupBy } from '../../../../sdk/index.js';
import type { RecordedTest } from '../../measure/test-record.js';

export interface JobTest extends RecordedTest {
  readonly job: string;
}

type Key = (test: JobTest) => string;

/** What stands before a test's own name: its suites, its class, its Python module or its Go package. */
const SURROUNDINGS = /^(?:.* [>›] |.*::|[\w.]+\.(?=\w+$)|\S+ (?=(?:Test|Example|Fuzz)\S*$))/;
const SCRIPT_PATH = /^\S+\.[cm]?[jt]sx?$/;

export const placeAndName = ({ file, name }: Pick<JobTest, 'file' | 'name'>): string => `${file}\0${name}`;
const identity: Key = (test) => `${test.job}\0${placeAndName(test)}`;
const RENAMES: readonly Key[] = [
  ({ name }) => name,
  ({ file, name }) => `${file}\0${name.replace(SURROUNDINGS, '')}`,
  ({ file, job }) => file || job,
  ({ name }) => name.replace(SURROUNDINGS, ''),
];

/** Node reports a file as one passing test when its process ends before any test has run. */
const standsForFile = ({ file, name }: JobTest): boolean =>
  name === file || (SCRIPT_PATH.test(name) && (file === '' || file.endsWith(name) || name.endsWith(file)));

/** Pairs tests, each at most once. Every method takes time in proportion to their number. */
export class Pairing {
  readonly partners = new Map<JobTest, JobTest>();
  readonly #taken = new Set<JobTest>();

  /** It starts with those that kept their file and name, though the command that runs them may have changed. */
  constructor(before: readonly JobTest[], after: readonly JobTest[]) {
    for (const key of [identity, placeAndName]) this.#pairBy(key, before, after);
  }

  /** Pairs tests that vanished with those that newly ran, in the same file or under the same name. */
  followRenames(vanished: readonly JobTest[], after: readonly JobTest[]): void {
    const ran = after.filter((test) => !this.#taken.has(test) && test.status !== 'skipped' && !standsForFile(test));
    for (const key of RENAMES) this.#pairBy(key, vanished, ran);
  }

  #pairBy(key: Key, before: readonly JobTest[], after: readonly JobTest[]): void {
    const candidates = groupBy(this.#single(after), key);
    for (const [shared, earlier] of groupBy(this.#single(before), key)) {
      const later = candidates.get(shared) ?? [];
      // Order says nothing once some have come or gone, so equal results go together first.
      if (earlier.length !== later.length)
        for (const status of ['passed', 'failed', 'skipped']) {
          const endedSo = (test: JobTest): boolean => test.status === status;
          this.#pairInOrder(earlier.filter(endedSo), later.filter(endedSo));
        }
      this.#pairInOrder(this.#single(earlier), this.#single(later));
    }
  }

  #pairInOrder(earlier: readonly JobTest[], later: readonly JobTest[]): void {
    for (const [index, test] of earlier.entries()) {
      const partner = later[index];
      if (!partner) return;
      this.partners.set(test, partner);
      this.#taken.add(partner);
    }
  }

  #single(tests: readonly JobTest[]): JobTest[] {
    return tests.filter((test) => !this.partners.has(test) && !this.#taken.has(test));
  }
}
