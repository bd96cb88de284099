import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join } from 'node:path';
import { Script } from 'node:vm';

const DIGEST_LENGTH = 16;
const STALE_MS = 30 * 24 * 3600_000;

export interface CachedScript {
  readonly exports: Record<string, unknown>;
  /** V8 took the bytecode from a cache. */
  readonly wasCached: boolean;
  /** Keeps the bytecode of every function that has run so far, in the user's cache unless told otherwise. */
  saveCache(folder?: string): void;
}

/**
 * Runs a bundle as a script, which unlike a module can be given its bytecode on Node 20. The file is ASCII, and one
 * function of these arguments: a script has no `require`, and loses its `import()` when it comes from a cache.
 */
export function runCachedScript(file: string): CachedScript {
  const source = readFileSync(file, 'latin1');
  // The build ends the file with its digest. V8 itself only compares the length of the source.
  const name = `${source.slice(-DIGEST_LENGTH)}-${process.versions.v8}-${process.arch}.cache`;
  const usersFolder = cacheHome();
  const cachedData = readIfThere(dirname(file), name) ?? readIfThere(usersFolder, name);
  const script = new Script(source, { filename: file, cachedData });
  const module = { exports: {} };
  const importModule = (specifier: string): Promise<unknown> => import(specifier);
  script.runInThisContext()(module, createRequire(file), importModule, file, dirname(file));
  return {
    exports: module.exports,
    wasCached: cachedData !== undefined && !script.cachedDataRejected,
    saveCache: (folder = usersFolder) => folder && save(folder, name, script.createCachedData()),
  };
}

function cacheHome(): string | undefined {
  const { XDG_CACHE_HOME: cache = '', HOME: home } = process.env;
  return isAbsolute(cache) ? join(cache, 'fixbook') : home && join(home, '.cache', 'fixbook');
}

function readIfThere(folder: string | undefined, name: string): Buffer | undefined {
  try {
    return folder ? readFileSync(join(folder, name)) : undefined;
  } catch {
    return undefined;
  }
}

function save(folder: string, name: string, bytes: Buffer): void {
  const draft = join(folder, `${process.pid}.cache`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const file of readdirSync(folder).map((old) => join(folder, old)))
      if (file.endsWith('.cache') && Date.now() - statSync(file).mtimeMs > STALE_MS) rmSync(file);
    // V8 trusts what it is given, so half a file must never have the cache's name.
    writeFileSync(draft, bytes, { flush: true });
    renameSync(draft, join(folder, name));
  } catch {
    // Without a cache it only starts more slowly.
  }
}
