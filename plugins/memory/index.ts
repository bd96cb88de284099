import {
  type ActionContext,
  defineAction,
  definePlugin,
  inputOf,
  NOTHING,
  outputOf,
  wording,
} from '../../sdk/index.js';
import type { Library } from './library.js';
import { entrySchema, memorySettings, savedSkillSchema } from './schemas.js';

async function libraryOf(context: ActionContext): Promise<Library> {
  const { Library } = await import('./library.js');
  return new Library(context.git.origin, context.settings(memorySettings).folders);
}

const path = { type: 'string', description: "The skill's SKILL.md." } as const;

const search = defineAction({
  description: 'Finds the learned fixes, unsolved errors and lessons that are most like some error messages.',
  effect: 'read',
  input: inputOf(
    {
      texts: { type: 'array', items: { type: 'string' }, description: 'Error messages, each with its code.' },
      limit: {
        type: 'integer',
        minimum: 1,
        default: 10,
        description: 'The most skills, and the most lessons, to give.',
      },
    },
    ['texts'],
  ),
  output: outputOf({
    entries: {
      type: 'array',
      items: entrySchema,
      description: 'Skills and then lessons, each with the best match first.',
    },
  }),
  standIn: { entries: [] },
  run: async ({ texts, limit }, context) => ({ entries: await (await libraryOf(context)).search(texts, limit) }),
});

const save = defineAction({
  description: 'Writes a skill folder, with a patch beside its SKILL.md.',
  effect: 'write',
  claims: () => NOTHING,
  input: savedSkillSchema,
  output: outputOf({ name: { type: 'string', description: 'The name that it got.' }, path }),
  standIn: ({ name }) => ({ name, path: `${name}/SKILL.md` }),
  describe: ({ name }) => `remember ${wording.preview(name, 80)}`,
  run: async (skill, context) => (await libraryOf(context)).save(skill),
});

const mark = defineAction({
  description: "Marks a skill's patch as stale in this project, or an unsolved error as solved.",
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ path, status: { enum: ['stale', 'solved'], description: 'A solved skill is no longer found.' } }, [
    'path',
    'status',
  ]),
  output: outputOf({}),
  standIn: {},
  describe: (given) => `mark ${given.path} as ${given.status}`,
  async run(given, context) {
    (await libraryOf(context)).mark(given.path, given.status);
    return {};
  },
});

const lesson = defineAction({
  description: 'Adds a lesson to the patterns file, unless this project has added one of that title.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      title: { type: 'string', description: 'One line.' },
      signal: { type: 'string', description: 'How to tell that it applies. It is found by this.' },
      lesson: { type: 'string', description: 'What to do then.' },
    },
    ['title', 'signal', 'lesson'],
  ),
  output: outputOf({ added: { type: 'boolean', description: 'False when it was there already.' }, path }),
  standIn: { added: true, path: 'SKILL.md' },
  describe: ({ title }) => `note the lesson ${wording.preview(title, 80)}`,
  run: async (given, context) => (await libraryOf(context)).addLesson(given.title, given.signal, given.lesson),
});

export const memoryPlugin = definePlugin({
  name: 'memory',
  description: 'Keeps what was learned from fixes, for later runs in any project.',
  actions: { search, save, mark, lesson },
  settings: [memorySettings],
});
