import { existsSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { defineAction, inputOf, outputOf, texts } from '../../sdk/index.js';
import { coverageOf, pathsSchema } from './coverage.js';
import { fileCountsSchema, readStatus, STATUS_FORMAT, type Status, statusPath, totalsSchema } from './status-file.js';

export const cacheStatus = defineAction({
  description:
    "Updates the counts that a status line shows. They are among fixbook's records, not the project's files.",
  effect: 'measure',
  input: inputOf(
    {
      counts: { type: 'array', items: fileCountsSchema, description: 'The findings of each tool in each file.' },
      tools: texts('The tools whose earlier counts these replace.'),
      paths: pathsSchema,
    },
    ['counts', 'tools'],
  ),
  output: outputOf({ totals: { ...totalsSchema, description: 'The counts now in the cache, by severity.' } }),
  standIn: { totals: { error: 0, warning: 0, info: 0, hint: 0 } },
  run({ counts, tools, paths }, { root, storeDirectory, git: { top } }) {
    const folder = realpathSync(root);
    const fromTop = (path: string): string => relative(top, join(folder, path));
    const isCovered = coverageOf(root, paths);
    const isReplaced = (tool: string, file: string): boolean =>
      tools.includes(tool) && !file.startsWith('../') && isCovered(file);
    const kept = (readStatus(storeDirectory)?.files ?? []).filter(
      ({ tool, file }) => !isReplaced(tool, relative(folder, join(top, file))) && existsSync(join(top, file)),
    );
    const fresh = counts.filter(({ tool, file }) => isReplaced(tool, file));
    const files = [...kept, ...fresh.map((entry) => ({ ...entry, file: fromTop(entry.file) }))];
    const sum = (severity: keyof Status['totals']): number =>
      files.reduce((total, entry) => total + entry[severity], 0);
    const totals = { error: sum('error'), warning: sum('warning'), info: sum('info'), hint: sum('hint') };
    const status: Status = { format: STATUS_FORMAT, updated: new Date().toISOString(), totals, files };
    // Reviews take no lock, so each stages its own file.
    const staged = `${statusPath(storeDirectory)}.${process.pid}`;
    writeFileSync(staged, JSON.stringify(status));
    renameSync(staged, statusPath(storeDirectory));
    return { totals };
  },
});
