import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { disk, Files, FixbookError } from '../../../sdk/index.js';
import type { Part } from './formats/part.js';
import { partsOf } from './parts.js';
import type { Schema } from './validator/compile.js';

type Version = [name: string, schema: Schema];

const VERSION = /[\s._/-]?(?<![a-z\d])v(\d+)(?:\.\d+)*(?![a-z\d])/gi;

const unversioned = (name: string): string => name.replace(VERSION, '').toLowerCase();
const numbersIn = (name: string): number[] => Array.from(name.matchAll(VERSION), ([, number]) => Number(number));

/** The files beside a contract whose names differ from its name only by a version: `orders.v2.md`. */
function siblingsOf(brain: string, file: string): string[] {
  const folder = new Files(brain).resolve(posix.dirname(file));
  return (existsSync(folder) ? readdirSync(folder).sort() : [])
    .filter((name) => name !== posix.basename(file) && unversioned(name) === unversioned(posix.basename(file)))
    .map((name) => posix.join(posix.dirname(file), name));
}

/** The same part in the contract's other versions, whether in its own file or beside it. */
export async function otherVersions(brain: string, file: string, parts: Part[], part: Part): Promise<Version[]> {
  const twins = (among: Part[], prefix: string): Promise<Version[]> =>
    Promise.all(
      among
        .filter((one) => one !== part && (among.length === 1 || unversioned(one.name) === unversioned(part.name)))
        .flatMap(({ name, schema }) => schema?.().then((one): Version => [`${prefix}${name}`, one]) ?? []),
    );
  const versions = [file, ...siblingsOf(brain, file)].map(async (one) => {
    try {
      return one === file
        ? await twins(parts, '')
        : await twins(await partsOf(brain, one, disk.readText(new Files(brain).resolve(one))), `${one}: `);
    } catch (error) {
      // A version that cannot be read is one that no payload can be shown to match.
      if (error instanceof FixbookError) return [];
      throw error;
    }
  });
  return (await Promise.all(versions)).flat();
}

/** A file name beside the contract, for a version after all that it and its siblings mention. */
export function nextVersionPath(brain: string, file: string, mentions: readonly string[]): string {
  const { dir, base } = posix.parse(file);
  const names = [base, ...siblingsOf(brain, file).map((one) => posix.basename(one)), ...mentions];
  const next = Math.max(1, ...names.flatMap(numbersIn)) + 1;
  return posix.join(dir, base.replace(VERSION, '').replace(/(\.[^.]+)?$/, `.v${next}$1`));
}
