import micromatch from 'micromatch';

/** What could make git reach another place than the one that a pattern seems to name. */
const MISLEADING = /(^|[/:])\.\.?(\/|$)|%2[ef]|::|[?#\\\p{Cc}]|^-/iu;

const bare = (url: string): string => url.replace(/^file:\/\//, '').replace(/(\/?\.git)?\/*$/, '');

/** Whether one of a worker's `--allow` globs names a repository. A `*` stays within one part of the path. */
export function isAllowed(url: string, patterns: readonly string[]): boolean {
  if (MISLEADING.test(url)) return false;
  const matches = (pattern: string): boolean =>
    bare(pattern) === bare(url) || micromatch.isMatch(bare(url), bare(pattern), { dot: true, nonegate: true });
  return patterns.some((pattern) => bare(pattern) !== '' && matches(pattern));
}
