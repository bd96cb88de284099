import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { digestOf } from '../../engine/data/digest.js';

export interface CachedScript {
  readonly exports: Record<string, unknown>;
  /** V8 took the bytecode from the cache. */
  readonly wasCached: boolean;
  /** Keeps the bytecode of every function that has run so far. */
  saveCache(): void;
}

/**
 * Runs a bundle as a script, which unlike a module can be given its bytecode on Node 20. The file is one function of
 * these arguments: a script has no `require`, and loses its `import()` when it comes from a cache.
 */
export function runCachedScript(file: string): CachedScript {
  const source = readFileSync(file);
  // V8 itself only compares the length of the source.
  const cacheFile = `${file}.${digestOf(source).slice(0, 16)}.${process.versions.v8}.${process.arch}.cache`;
  const cachedData = readIfThere(cacheFile);
  const script = new Script(source.toString(), { filename: file, cachedData });
  const module = { exports: {} };
  const importModule = (name: string): Promise<unknown> => import(name);
  script.runInThisContext()(module, createRequire(file), importModule, file, dirname(file));
  return {
    exports: module.exports,
    wasCached: cachedData !== undefined && !script.cachedDataRejected,
    saveCache: () => replaceIfAllowed(cacheFile, script.createCachedData()),
  };
}

function readIfThere(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

function replaceIfAllowed(file: string, bytes: Buffer): void {
  const draft = `${file}.${process.pid}`;
  try {
    // V8 trusts what it is given, so half a file must never have the cache's name.
    writeFileSync(draft, bytes, { flush: true });
    renameSync(draft, file);
  } catch {
    // An installation that may not be written only starts more slowly.
    rmSync(draft, { force: true });
  }
}
