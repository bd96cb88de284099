import { defineAction, definePlugin } from 'fixbook';

const greet = defineAction({
  description: 'Greets someone.',
  effect: 'read',
  input: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'], additionalProperties: false },
  output: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'], additionalProperties: false },
  standIn: { text: 'Hello.' },
  run(input) {
    // @ts-expect-error The input's type comes from its schema.
    input.age;
    return { text: `Hello, ${input.name.trim()}.` };
  },
});

export default definePlugin({ name: 'polite', actions: { greet } });
