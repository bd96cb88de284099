import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { asFixbookError, FixbookError } from '../../engine/errors/fixbook-error.js';

/** Writes an `--out` file in place, not by a rename, since it may be a link or a device. */
export function save(file: string, content: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  } catch (cause) {
    const { message, hint = 'Give --out another path.' } = asFixbookError(cause);
    throw new FixbookError('file-system', `Cannot write ${file}: ${message}`, { hint, cause });
  }
}
