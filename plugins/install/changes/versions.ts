// Every ecosystem's versions are compared as semver's.
import semver from 'semver';

const NUMBERS = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:[-._]?(a|b|c|rc|alpha|beta|pre|dev)[-._]?(\d*))?/i;

/** `2.1` is 2.1.0, and `2.0rc1` is 2.0.0-rc.1. Null for what is no version, such as a path. */
export function comparable(version: string): string | null {
  const [, major, minor = '0', patch = '0', stage, count] = NUMBERS.exec(version) ?? [];
  const numbers = [major, minor, patch].map(Number).join('.');
  return semver.valid(version) ?? semver.valid(stage ? `${numbers}-${stage}.${Number(count)}` : numbers);
}

/** Negative when the first is older. Null when either is no version. */
export function compare(one: string, other: string): number | null {
  const [left, right] = [comparable(one), comparable(other)];
  return left && right ? semver.compare(left, right) : null;
}

/** What cannot be read as a version and a range is not known to be at odds. */
export function isAtOdds(version: string, range: string): boolean {
  const known = comparable(version);
  if (known === null || semver.validRange(range) === null) return false;
  return !semver.satisfies(known, range, { includePrerelease: true });
}

/** Empty when the range has no lower bound, or is none. */
export function lowestOf(range: string): string {
  const lowest = semver.validRange(range) === null ? undefined : semver.minVersion(range)?.version;
  return lowest === undefined || lowest === '0.0.0' ? '' : lowest;
}

/** Under semver, the first number that is not zero promises compatibility. */
export function isMajorStep(from: string, to: string): boolean {
  const [one, other] = [from, to].map((version) => /^(0\.)*\d+/.exec(comparable(version) ?? '')?.[0]);
  return one !== undefined && other !== undefined && one !== other;
}
