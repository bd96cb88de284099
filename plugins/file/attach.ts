import { join } from 'node:path';
import { defineAction, disk, inputOf, outputOf, Secrets, text } from '../../sdk/index.js';

export const attach = defineAction({
  description: "Keeps text among the run's records, outside the project's files, so that a prompt can point to it.",
  effect: 'measure',
  input: inputOf(
    {
      name: {
        type: 'string',
        pattern: '^\\w[\\w.-]*$',
        description: 'A file name of letters, digits, dots and dashes.',
      },
      content: text('The text. It replaces any that had this name.'),
      hide_secrets: {
        type: 'boolean',
        default: false,
        description: 'As in the journal. It is not for a patch or a copy, which must stay whole.',
      },
    },
    ['name', 'content'],
  ),
  output: outputOf({ path: text('Where it is, as an absolute path.') }),
  standIn: ({ name }) => ({ path: name }),
  run({ name, content, hide_secrets: hides }, { runDirectory }) {
    const path = join(runDirectory, 'attached', name);
    disk.replaceFile(path, hides ? new Secrets().hide(content) : content);
    return { path };
  },
});
