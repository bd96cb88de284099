import { posix } from 'node:path';
import { disk, documents, Files, FixbookError, isMap, type Json, type JsonMap, own } from '../../../sdk/index.js';

/** A parsed file of the brain. */
export interface Source {
  readonly folder: string;
  readonly file: string;
  readonly data: Json;
}

const MOST_HOPS = 20;

export function readSource(folder: string, file: string): Source {
  return { folder, file, data: documents.parseYaml(disk.readText(new Files(folder).resolve(file)), file) };
}

export function badReference(file: string, reference: string, fault: string): FixbookError {
  return new FixbookError('bad-contract', `${file} refers to "${reference}", which ${fault}.`, {
    hint: 'Point the $ref to something in this file, or in another file of the brain. Nothing is fetched.',
  });
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A place in an API's description. It follows the `$ref`s around schemas. Those within them are the validator's. */
export class Place {
  constructor(
    readonly source: Source,
    readonly pointer = '',
    readonly value: Json | undefined = pointer === '' ? source.data : undefined,
  ) {}

  get map(): JsonMap {
    return isMap(this.value) ? this.value : {};
  }

  at(key: string): Place {
    const { source, pointer, value } = this;
    const inner = typeof value === 'object' && value !== null ? own(value as JsonMap, key) : undefined;
    return new Place(source, `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`, inner);
  }

  /** Of a map or a list, without `x-` extensions. */
  entries(): [key: string, place: Place][] {
    const keys = typeof this.value === 'object' ? Object.keys(this.value ?? {}) : [];
    return keys.filter((key) => !key.startsWith('x-')).map((key) => [key, this.at(key)]);
  }

  /** The text under those of `keys` that have one. */
  texts(...keys: string[]): string[] {
    return keys.map((key) => this.map[key]).filter((value) => typeof value === 'string');
  }

  resolved(hops = 0): Place {
    const [reference] = this.texts('$ref');
    if (reference === undefined) return this;
    const { folder, file } = this.source;
    const [path = '', pointer = ''] = reference.split('#').map(decoded);
    if (hops > MOST_HOPS) throw badReference(file, reference, 'leads back to itself');
    if (/^[a-z]+:/i.test(path)) throw badReference(file, reference, 'is not in the brain');
    const other = path === '' ? file : posix.join(posix.dirname(file), path);
    let target = new Place(other === file ? this.source : readSource(folder, other));
    for (const step of pointer.split('/').slice(1)) {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      target = (target.at(key).value === undefined ? target.resolved(hops + 1) : target).at(key);
    }
    if (target.value === undefined || /^[^/]/.test(pointer)) throw badReference(file, reference, 'does not exist');
    return target.resolved(hops + 1);
  }
}
