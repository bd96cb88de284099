import { defineAction, inputOf, outputOf, text } from '../../sdk/index.js';

const commit = outputOf({
  commit: text('Its hash.'),
  subject: text('The first line of its message.'),
});

export const pickaxe = defineAction({
  description: 'Finds the commits that added or removed a text in a folder, in whichever repository holds it.',
  effect: 'read',
  input: inputOf({
    path: { type: 'string', default: '.', description: 'The folder.' },
    text: text('What to look for. With none, every commit to the folder counts.'),
    any_change: {
      type: 'boolean',
      default: false,
      description: 'Also counts a change to a line that keeps the text.',
    },
    limit: { type: 'integer', minimum: 1, default: 1, description: 'The most commits to give.' },
  }),
  output: outputOf({ commits: { type: 'array', items: commit, description: 'The last first. None outside git.' } }),
  standIn: { commits: [] },
  async run({ path, text, any_change, limit }, context) {
    const { git } = context.at(path);
    if (!git.directories || !(await git.run(['rev-parse', '--quiet', '--verify', 'HEAD'])).ok) return { commits: [] };
    const filter = text ? [any_change ? `-G${text.replace(/[\\^$.*+?()[{|]/g, '\\$&')}` : `-S${text}`] : [];
    const format = ['--format=%H %s', '--no-show-signature', '--no-textconv', '--no-patch'];
    const log = await git.output(['log', `--max-count=${limit}`, ...format, ...filter, 'HEAD', '--', '.']);
    const lines = [...log.matchAll(/^(\w+) ?(.*)$/gm)];
    return { commits: lines.map(([, commit = '', subject = '']) => ({ commit, subject })) };
  },
});
