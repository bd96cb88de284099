import { resolve } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { WorkTree } from '../work-tree.js';

interface Search {
  readonly path: string;
  readonly text?: string;
  readonly any_change: boolean;
  readonly limit: number;
}

export async function pickaxe(search: Search, place: Workplace): Promise<{ commit: string; subject: string }[]> {
  const { path, text, any_change, limit } = search;
  const root = resolve(place.root, path);
  const git = new WorkTree({ ...place, root }).repository?.git.in(root);
  if (!git || (await git.optional(['rev-parse', '--quiet', '--verify', 'HEAD'])) === null) return [];
  const filter = text ? [any_change ? `-G${text.replace(/[\\^$.*+?()[{|]/g, '\\$&')}` : `-S${text}`] : [];
  const format = ['--format=%H %s', '--no-show-signature', '--no-textconv', '--no-patch'];
  const log = await git.text(['log', `--max-count=${limit}`, ...format, ...filter, 'HEAD', '--', '.']);
  return Array.from(log.matchAll(/^(\w+) ?(.*)$/gm), ([, commit = '', subject = '']) => ({ commit, subject }));
}
