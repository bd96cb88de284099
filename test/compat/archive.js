// A fixture is a folder packed as text, since git cannot hold a nested .git, an empty folder or a mode such as 600.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';

/** What stands in a fixture for the folder that it was recorded in, and for the release's own folder. */
const HERE = '/tmp/fixbook-recording';
const INSTALLED = '/tmp/fixbook-release';
/** A longer text is a file of its own in texts/, which fixtures share. */
const LONGEST_INLINE = 3000;

function* entriesUnder(root, directory) {
  for (const name of fs.readdirSync(join(root, directory)).sort()) {
    const path = join(directory, name);
    const stats = fs.lstatSync(join(root, path));
    if (stats.isDirectory() && fs.readdirSync(join(root, path)).length > 0) yield* entriesUnder(root, path);
    else yield [path, stats];
  }
}

/** Writes `<fixtures>/<name>.yaml`: the `files` under `root` that `keeps` accepts, and what the release `said`. */
export function pack(fixtures, name, { root, installed, said, keeps }) {
  const neutral = (text) => text.replaceAll(root, HERE).replaceAll(installed, INSTALLED);
  const contentOf = (path) => {
    const bytes = fs.readFileSync(join(root, path));
    if (!isUtf8(bytes) || bytes.includes(0)) return { base64: bytes.toString('base64') };
    const text = neutral(bytes.toString());
    if (text.length <= LONGEST_INLINE) return { text };
    const file = `texts/${createHash('sha1').update(text).digest('hex').slice(0, 8)}-${basename(path)}`;
    fs.mkdirSync(join(fixtures, 'texts'), { recursive: true });
    fs.writeFileSync(join(fixtures, file), text);
    return { file };
  };
  // Equal entries are one object, which YAML writes once and then refers to.
  const seen = new Map();
  const files = {};
  for (const [path, stats] of entriesUnder(root, '')) {
    if (!keeps(path)) continue;
    const mode = (stats.mode & 0o777).toString(8);
    if (stats.isDirectory()) files[path] = { folder: true };
    else if (stats.isSymbolicLink()) files[path] = { link: neutral(fs.readlinkSync(join(root, path))) };
    else {
      const entry = { ...(mode !== '644' && { mode }), ...contentOf(path) };
      const key = JSON.stringify(entry);
      files[path] = seen.get(key) ?? entry;
      if (key.length > 200) seen.set(key, files[path]);
    }
  }
  const fixture = { said: JSON.parse(neutral(JSON.stringify(said))), files };
  fs.writeFileSync(join(fixtures, `${name}.yaml`), stringify(fixture, { lineWidth: 0 }));
}

/** Lays a fixture out under `root`, as if a release at `installed` had made it there. Gives what the release said. */
export function unpack(fixtures, name, { root, installed }) {
  const read = (file) => fs.readFileSync(join(fixtures, file), 'utf8');
  const local = (text) => text.replaceAll(INSTALLED, () => installed).replaceAll(HERE, () => root);
  const { said, files } = parse(read(`${name}.yaml`), { maxAliasCount: -1 });
  for (const [path, { folder, link, base64, text, file, mode = '644' }] of Object.entries(files)) {
    const target = join(root, path);
    fs.mkdirSync(folder ? target : dirname(target), { recursive: true });
    if (link) fs.symlinkSync(local(link), target);
    else if (!folder) {
      fs.writeFileSync(target, base64 ? Buffer.from(base64, 'base64') : local(text ?? read(file)));
      fs.chmodSync(target, mode);
    }
  }
  return JSON.parse(local(JSON.stringify(said)));
}
