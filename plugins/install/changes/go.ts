import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setup } from '../../../sdk/index.js';
import type { Declaration, Declaring, Ecosystem, Installed } from './ecosystem.js';

const REQUIRE = /^require\s*(?:\(([^)]*)\)|(.*))/gm;
const MODULE = /^\s*"?([^\s"/][^\s"]*)"?\s+(v\S+)(?!.*\/\/\s*indirect)/;

function declarations(files: Declaring): Declaration[] {
  return [...files].flatMap(([manifest, text]) =>
    [...text.replace(/\/\/(?!\s*indirect).*/g, '').matchAll(REQUIRE)]
      .flatMap(([, block, single]) => (block ?? single ?? '').split('\n'))
      .flatMap((line): Declaration[] => {
        const [, name, version = ''] = MODULE.exec(line) ?? [];
        if (!name) return [];
        // A major version is part of a module's path.
        const identity = name.replace(/[/.]v\d+$/, '');
        return [{ manifest, name, identity, declared: version, range: version, locked: version }];
      }),
  );
}

function locate(name: string, near: string, version: string): Installed | undefined {
  const { GOMODCACHE, GOPATH } = process.env;
  const cache = GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homedir(), 'go'), 'pkg/mod');
  const cached = join(
    cache,
    `${name}@${version}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`),
  );
  const isVendored = setup.textOf(join(near, 'vendor/modules.txt')).includes(`# ${name} ${version}\n`);
  const folder = isVendored ? join(near, 'vendor', name) : cached;
  return existsSync(folder) ? { version, folder } : undefined;
}

export const go: Ecosystem = { files: /(^|\/)go\.mod$/, declarations, locator: () => locate };
