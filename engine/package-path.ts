import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This code runs from the source tree in tests and from a bundle in dist/, at different depths.
let root = dirname(fileURLToPath(import.meta.url));
while (!existsSync(join(root, 'package.json')) && root !== dirname(root)) root = dirname(root);

/** The absolute path of a file that ships with fixbook. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
