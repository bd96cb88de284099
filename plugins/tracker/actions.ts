import { createHash } from 'node:crypto';
import { type ActionContext, defineAction, inputOf, NOTHING, outputOf, Secrets, wording } from '../../sdk/index.js';
import { openBackend } from './open-backend.js';
import { trackerSettings } from './settings.js';

const id = { type: 'string', minLength: 1, description: "The issue's id." } as const;
const texts = { type: 'array', items: { type: 'string' } } as const;
const idOnly = outputOf({ id });

/** A plugin may add to these. */
const trackerName = { type: 'string', anyOf: [{ enum: ['local', 'beads', 'github'] }, {}] } as const;

export const create = defineAction({
  description: 'Files an issue, or updates the open one that has the same `key`.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      title: { type: 'string', minLength: 1, description: 'One line. Line breaks become spaces.' },
      body: { type: 'string', default: '', description: 'Markdown.' },
      type: { type: 'string', default: 'task', description: 'Such as `task`, `bug` or `chore`.' },
      priority: { type: 'integer', minimum: 0, maximum: 4, default: 2, description: '0 is the most urgent.' },
      labels: { ...texts, default: [], description: 'Its labels.' },
      key: {
        type: 'string',
        minLength: 1,
        description: 'What the issue is about. An open issue with this key gets the new title, body and labels.',
      },
    },
    ['title'],
  ),
  output: outputOf({
    id,
    created: { type: 'boolean', description: 'False when an open issue was updated.' },
    location: {
      type: 'string',
      description: 'Where a person can read it: a path in the project, a URL or a command.',
    },
    tracker: { ...trackerName, description: 'Where it really went: `local` when the tracker was out of reach.' },
  }),
  standIn: { id: '(not filed)', created: true, location: '', tracker: 'local' },
  describe: ({ title }) => `file the issue ${wording.preview(title, 120)}`,
  async run({ title, body, type, priority, labels, key }, context) {
    const hide = secretHider();
    const draft = {
      title: hide(title).replace(/\s+/g, ' ').trim(),
      body: hide(body),
      type: hide(type),
      priority,
      labels: [...new Set(labels.map(hide))],
      key: key === undefined ? null : hide(key),
    };
    const backend = await openBackend(context);
    // For `undo` and `resume`, by when the same id may be another repository's issue.
    if (backend.address) context.remember(backend.address);
    return backend.create(draft, stepOf(context));
  },
});

export const claim = defineAction({
  description: 'Marks an open issue as being worked on.',
  effect: 'write',
  claims: () => NOTHING,
  input: idOnly,
  output: idOnly,
  standIn: ({ id }) => ({ id }),
  describe: ({ id }) => `claim the issue ${id}`,
  async run({ id }, context) {
    await (await openBackend(context)).claim(id);
    return { id };
  },
});

export const comment = defineAction({
  description: 'Adds a comment to an issue.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ id, body: { type: 'string', description: 'Markdown.' } }, ['id', 'body']),
  output: idOnly,
  standIn: ({ id }) => ({ id }),
  describe: ({ id }) => `comment on the issue ${id}`,
  async run({ id, body }, context) {
    await (await openBackend(context)).comment(id, secretHider()(body), stepOf(context));
    return { id };
  },
});

export const close = defineAction({
  description: 'Closes an issue. One that is already closed stays as it is.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ id, reason: { type: 'string', default: '', description: 'Why it is closed.' } }, ['id']),
  output: idOnly,
  standIn: ({ id }) => ({ id }),
  describe: ({ id }) => `close the issue ${id}`,
  async run({ id, reason }, context) {
    await (await openBackend(context)).close(id, secretHider()(reason), stepOf(context));
    return { id };
  },
});

export const find = defineAction({
  description: 'Lists the open issues.',
  effect: 'read',
  input: inputOf({
    key: { type: 'string', description: 'Only those filed with this key.' },
    labels: { ...texts, default: [], description: 'Only those that have all of these labels.' },
  }),
  output: outputOf({
    issues: {
      type: 'array',
      description: 'The open issues that match.',
      items: outputOf({
        id,
        key: { type: ['string', 'null'], description: 'The key that it was filed with, or null.' },
        title: { type: 'string', description: 'Its title.' },
        body: { type: 'string', description: 'Its text.' },
        labels: { ...texts, description: 'Its labels.' },
        comments: { ...texts, description: 'Its comments, oldest first.' },
      }),
    },
  }),
  standIn: { issues: [] },
  async run({ key, labels }, context) {
    // Keys and labels were stored with their secrets hidden, so that is how they match.
    const hide = secretHider();
    return { issues: await (await openBackend(context)).find(key && hide(key), labels.map(hide)) };
  },
});

export const describe = defineAction({
  description: 'Says which tracker the config names.',
  effect: 'read',
  input: inputOf({}),
  output: outputOf({ name: { ...trackerName, description: 'The value of `tracker.use`.' } }),
  standIn: { name: 'local' },
  run: (_input, context) => ({ name: context.settings(trackerSettings).use }),
});

function secretHider(): (text: string) => string {
  const secrets = new Secrets();
  return (text) => secrets.hide(text);
}

export function stepOf({ runId, stepKey }: ActionContext): string {
  return createHash('sha256').update(`${runId}\n${stepKey}`).digest('hex').slice(0, 16);
}
