// Runs once, before all tests: makes the folder that holds their homes, and the two PATHs that they run under.
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** All that a test finds of this machine's programs, unless it says with `needs` that it runs others. */
const BASICS = `node npm npx git sh bash
  awk basename cat chmod cmp cp cut date dd diff dirname du echo env expr false find grep gzip head id kill ln ls mkdir
  mkfifo mktemp mv od printenv printf ps pwd readlink rm rmdir sed seq sleep sort tail tar tee test touch tr true uname
  uniq wc xargs yes
  mount setsid umount unshare`.split(/\s+/);

export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'fixbook-tests-'));
  const checkout = join(import.meta.dirname, '../..');
  const bin = join(scratch, 'bin');
  const folders = [dirname(process.execPath), ...process.env.PATH.split(delimiter)];
  mkdirSync(bin);
  for (const name of BASICS) {
    const program = folders.map((folder) => join(folder, name)).find(existsSync);
    if (program) symlinkSync(program, join(bin, name));
  }
  provide('scratch', scratch);
  provide('basicPath', [join(checkout, 'node_modules/.bin'), bin].join(delimiter));
  provide('toolsPath', [join(checkout, '.tools/bin'), process.env.PATH].join(delimiter));
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
