import { dirname, join, relative } from 'node:path';
import { disk, isAmong, isWithin, setup } from '../../../sdk/index.js';
import type { Terms } from '../terms-schema.js';
import { keysOf } from '../text/config-keys.js';

interface Scope {
  readonly folder: string;
  /** Null when the config does not say, which is everything in its folder. */
  readonly include: string[] | null;
  readonly exclude: string[];
}

/** Which files each tool reads, as far as the lists in its config files say. */
export class Sight {
  #tools: Scope[][] | undefined;

  constructor(
    private readonly root: string,
    private readonly configs: readonly string[],
    private readonly scopes: Terms['check_scopes'],
  ) {}

  /** Whether some tool reads the first path and not the second. */
  loses(from: string, to: string): boolean {
    this.#tools ??= Object.values(this.scopes).map((tool) =>
      this.configs.filter((path) => isAmong(path, tool.files)).flatMap((path) => this.#scopeOf(path, tool)),
    );
    return this.#tools.some((scopes) => this.#sees(scopes, from) && !this.#sees(scopes, to));
  }

  #sees(scopes: readonly Scope[], path: string): boolean {
    return scopes.some(({ folder, include, exclude }) => {
      const inside = relative(folder, join(this.root, path));
      const isIncluded = include ? isWithin(inside, include) : !inside.startsWith('../');
      return isIncluded && !isWithin(inside, exclude);
    });
  }

  /** A config with none of the lists, such as a base that others extend, has no say. */
  #scopeOf(path: string, tool: Terms['check_scopes'][string]): Scope[] {
    const file = join(this.root, path);
    const values = keysOf(path, disk.isFile(file) ? setup.textOf(file) : '');
    const listed = (keys: readonly string[]): string[] | null =>
      keys.some((key) => values.has(key)) ? keys.flatMap((key) => values.get(key) ?? []).map(String) : null;
    const [include, exclude] = [listed(tool.include), listed(tool.exclude)];
    // For most tools, a bare name is left out at any depth.
    const anywhere = (exclude ?? []).map((glob) => (/^!|\/./.test(glob) ? glob : `**/${glob}`));
    return include || exclude ? [{ folder: dirname(file), include, exclude: anywhere }] : [];
  }
}
