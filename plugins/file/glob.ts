import { relative, resolve } from 'node:path';
import { defineAction, type Files, FixbookError, inputOf, outputOf, texts } from '../../sdk/index.js';

const NEVER_SEARCHED = ['**/.git/**', '**/node_modules/**'];
const globs = { type: ['array', 'string'], items: { type: 'string', minLength: 1 }, minLength: 1 } as const;

export const glob = defineAction({
  description: 'Lists the files that match glob patterns, dot files too. It skips .git and node_modules.',
  effect: 'read',
  input: inputOf(
    {
      patterns: { ...globs, description: 'One pattern or a list, such as `src/**/*.ts`.' },
      ignore: { ...globs, default: [], description: 'Patterns to leave out.' },
    },
    ['patterns'],
  ),
  output: outputOf({
    paths: texts('Relative to the project, and sorted.'),
  }),
  standIn: { paths: [] },
  async run({ patterns, ignore }, { root, files }) {
    const { default: fastGlob } = await import('fast-glob');
    // One task may stand for several patterns, so each is asked for the folder that it starts in.
    for (const pattern of fastGlob.generateTasks(patterns).flatMap(({ positive }) => positive)) {
      for (const { base } of fastGlob.generateTasks(pattern)) files.resolve(base);
    }
    const entries = await fastGlob(patterns, {
      cwd: root,
      dot: true,
      ignore: [...NEVER_SEARCHED, ignore].flat(),
      followSymbolicLinks: false,
      onlyFiles: false,
      objectMode: true,
    });
    const paths = entries
      .filter(({ path, dirent }) => dirent.isFile() || (dirent.isSymbolicLink() && leadsToOwnFile(files, path)))
      .map(({ path }) => relative(root, resolve(root, path)));
    return { paths: [...new Set(paths)].sort() };
  },
});

function leadsToOwnFile(files: Files, link: string): boolean {
  try {
    return files.stat(link)?.isFile() ?? false;
  } catch (error) {
    if (error instanceof FixbookError) return false;
    throw error;
  }
}
