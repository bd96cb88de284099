// Runs the one bundle behind the library, the CLI and the hooks. This file is built to stand beside it.
// The bundle is a script, which unlike a module can be given its bytecode on Node 20.
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { readIfIntact, withChecksum } from '../../engine/data/checksum.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';

// An `import` of one of Node's modules loads all that it exports: streams and promises for this one, and more for crypto.
const { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } = process.getBuiltinModule('node:fs');

const DIGEST_LENGTH = 16;
const STALE_MS = 30 * 24 * 3600_000;

const file = fileURLToPath(new URL('core.cjs', import.meta.url));
const source = readFileSync(file, 'latin1');
// The build ends the file with its digest. V8 itself only compares the length of the source.
const cacheName = `${source.slice(-DIGEST_LENGTH)}-${process.versions.v8}-${process.arch}.cache`;
const { XDG_CACHE_HOME: caches = '', HOME: home } = process.env;
const usersFolder = isAbsolute(caches) ? join(caches, 'fixbook') : home && join(home, '.cache', 'fixbook');

const cacheIn = (folder?: string): Buffer | undefined => (folder ? readIfIntact(join(folder, cacheName)) : undefined);
const cachedData = cacheIn(usersFolder) ?? cacheIn(dirname(file));
const script = new Script(source, { filename: file, cachedData });

/** A function for each entry, which gives its exports. */
export const core = { exports: {} };
// A script has no `require`, and loses its `import()` when it comes from a cache.
script.runInThisContext()(core, createRequire(file), (specifier: string) => import(specifier), file, dirname(file));

export const wasCached = cachedData !== undefined && !script.cachedDataRejected;

/** Keeps the bytecode of every function that has run so far. Where that fails, fixbook only starts more slowly. */
export function saveCache(folder = usersFolder): void {
  if (!folder) return;
  unlessItFails(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder).filter((entry) => entry.endsWith('.cache'))) {
      if (name === cacheName || Date.now() - statSync(join(folder, name)).mtimeMs > STALE_MS)
        rmSync(join(folder, name));
    }
    writeFileSync(join(folder, cacheName), withChecksum(script.createCachedData()));
  });
}
