import { basename, dirname, join, relative, resolve } from 'node:path';
import { disk, type Json, setup, valueAt } from '../../../../sdk/index.js';
import { configOf, isData } from '../../text/config-keys.js';

export interface OuterConfig {
  readonly path: string;
  readonly value: Json;
}

/** The config that held in a new config's folder until now: a file of that name further up, or its section of pyproject.toml. */
export function outerConfig(root: string, path: string): OuterConfig | undefined {
  const [file, name] = [resolve(root, path), basename(path)];
  if (!isData(path) || name === 'package.json') return undefined;
  const tool = /^\.?(\w+)\.toml$/.exec(name)?.[1];
  const read = (other: string, ...keys: string[]): OuterConfig[] => {
    const value =
      other !== file && disk.isFile(other) ? valueAt(configOf(other, setup.textOf(other)), ...keys) : undefined;
    return value === undefined ? [] : [{ path: relative(root, other), value }];
  };
  return setup
    .foldersUpToRepository(dirname(file))
    .flatMap((folder) => [
      ...[name.replace(/^\./, ''), name.replace(/^\.?/, '.')].flatMap((one) => read(join(folder, one))),
      ...(tool ? read(join(folder, 'pyproject.toml'), 'tool', tool) : []),
    ])
    .at(0);
}
