import { glob } from '../../engine/expressions/text-functions.js';

/** What belongs to the tests, and so must not be imported into the source. All are globs. */
export interface TestCode {
  readonly files: readonly string[];
  readonly supportFiles: readonly string[];
  readonly packages: readonly string[];
}

/** The path is from the project's root, and may lead into a package beside it. */
export function isTestFile(path: string, { files, supportFiles }: TestCode): boolean {
  const inside = path.replace(/^(\.\.\/)+/, '_/');
  return glob(inside, files) || glob(inside, supportFiles);
}

/** `vitest/config` is as much a test package as `vitest`. */
export function isTestPackage(specifier: string, { packages }: TestCode): boolean {
  const parts = specifier.split('/');
  return parts.some((_, index) => glob(parts.slice(0, index + 1).join('/'), packages));
}
