import { join } from 'node:path';
import { mapsIn, own, shell, textAt, textsIn, valueAt } from '../../../../sdk/index.js';
import type { Follower } from '../follow.js';
import type { Rules } from '../job.js';
import { yamlOf } from '../packages.js';
import { scopeAt } from '../scope.js';
import type { Entry, Found } from './entry.js';

const FILE = '.pre-commit-config.yaml';
/** pre-commit's names for kinds of file, where they are not the file's ending. */
const ENDINGS: Readonly<Record<string, string>> = {
  python: 'py',
  jupyter: 'ipynb',
  javascript: '[cm]?js',
  ts: '[cm]?ts',
  rust: 'rs',
  markdown: 'md',
  yaml: 'ya?ml',
  shell: 'sh',
  text: '.*',
  file: '.*',
};

const patternFor = (types: readonly string[]): string =>
  `\\.(${types.map((type) => own(ENDINGS, type) ?? type).join('|')})$`;
/** Python's `(?x)` lets a pattern be spread over lines. */
const asJavascript = (pattern: string): string =>
  pattern.includes('(?x)') ? pattern.replace(/\(\?x\)|(?<!\\)#.*|(?<!\\)\s/g, '') : pattern;

/** A hook is run with the project's own install of its tool, since pre-commit would fetch one and let it rewrite files. */
export function hookEntries(root: string, known: Rules['hooks'], follower: Follower): Found {
  const config = yamlOf(join(root, FILE));
  const entries: Entry[] = [];
  const unknown: string[] = [];
  for (const { repo, hooks } of mapsIn(valueAt(config, 'repos'))) {
    for (const hook of mapsIn(hooks)) {
      const id = textAt(hook, 'id');
      const stages = textsIn(hook.stages ?? valueAt(config, 'default_stages'));
      if (repo === 'meta' || (stages.length > 0 && !stages.some((stage) => /^(pre-)?(commit|push)$/.test(stage))))
        continue;
      const published = repo === 'local' ? undefined : own(known, id);
      const run = textAt(hook, 'entry') || published?.run;
      if (!run || /^(pygrep|fail|docker)/.test(textAt(hook, 'language'))) {
        unknown.push(id);
        continue;
      }
      const args = Array.isArray(hook.args)
        ? hook.args.filter((arg) => typeof arg !== 'object').map(String)
        : (published?.args ?? []);
      const trail = [{ name: id, command: id, folder: root, file: join(root, FILE) }];
      const steps = follower.text(`${run} ${shell.quote(args)}`, { ...scopeAt(root), trail });
      const last = steps.at(-1);
      if (last?.trail.length === 1 && hook.pass_filenames !== false && (repo === 'local' || published?.types)) {
        const patterns = (key: string): string[] =>
          [valueAt(config, key), hook[key]].flatMap(textsIn).map(asJavascript);
        const kinds = [...textsIn(hook.types).map((type) => [type]), textsIn(hook.types_or ?? published?.types)];
        const include = [...patterns('files'), ...kinds.filter((types) => types.length > 0).map(patternFor)];
        last.launch = { ...last.launch, files: { include, exclude: patterns('exclude') } };
      }
      entries.push({ via: FILE, origin: 'hook', steps });
    }
  }
  const why = 'Only pre-commit can run these hooks, and they may rewrite files.';
  return {
    entries,
    leftOut:
      unknown.length > 0 ? [{ what: `pre-commit's ${unknown.join(', ')}`, kind: 'check', barred: false, why }] : [],
  };
}
