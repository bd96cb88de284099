import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { systemCode } from '../../engine/errors/fixbook-error.js';
import type { Draft } from './draft.js';

const BOM = '\uFEFF';

/** Opens a file for fixing, or says why it must be left alone. */
export function readDraft(root: string, file: string): Draft | { readonly refusal: string } {
  let bytes: Buffer;
  try {
    const path = realpathSync(resolve(root, file));
    const inside = relative(realpathSync(root), path);
    const folders = inside.split(sep);
    if (folders[0] === '..' || isAbsolute(inside)) return { refusal: `${file} is outside the project.` };
    const foreign = folders.find((name) => name === 'node_modules' || name === '.git');
    if (foreign) return { refusal: `${file} is in ${foreign}.` };
    bytes = readFileSync(path);
  } catch (error) {
    return { refusal: `${file} could not be read (${systemCode(error)}).` };
  }
  if (!isUtf8(bytes)) return { refusal: `${file} is not UTF-8.` };
  const content = bytes.toString();
  const bom = content.startsWith(BOM) ? BOM : '';
  const original = content.slice(bom.length);
  return { file, bom, original, text: original, passes: [] };
}
