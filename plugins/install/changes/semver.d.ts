// The library has no types of its own. These are the calls that we make.
declare module 'semver' {
  interface Options {
    readonly loose?: boolean;
    readonly includePrerelease?: boolean;
  }
  const semver: {
    compare(one: string, other: string): -1 | 0 | 1;
    minVersion(range: string): { version: string } | null;
    satisfies(version: string, range: string, options?: Options): boolean;
    valid(version: string, options?: Options): string | null;
    validRange(range: string): string | null;
  };
  export default semver;
}
