import { argv, defineAgent, definePlugin, defineTool, reportOf, setup, textAt } from 'fixbook/plugin';

export const todo = defineTool({
  name: 'todo',
  role: 'checker',
  programs: ['todo-lint'],
  install: 'Add it with `npm install --save-dev fixbook-plugin-notes`.',
  accepts: (file) => file.endsWith('.txt'),
  isConfigured: (folder) => setup.hasAny(folder, ['.todorc']),
  usual: (paths) => ['todo-lint', ...paths],
  understand: (args) => (argv.has(args, '--fix') ? 'rewrites' : 'checks'),
  async measure({ args, shown, run }) {
    const result = await run(argv.without(args, ['--fix']));
    const rows = [...result.stdout.matchAll(/^(.+):(\d+): (.+)$/gm)];
    const findings = rows.map(([, file, line, message]) => ({ tool: 'todo', file, line: Number(line), message }));
    return reportOf('todo', shown, result, { findings, finished: /^Checked \d+ files/m.test(result.stdout) });
  },
});

export const scribe = defineAgent({
  name: 'scribe',
  program: 'scribe',
  args: ({ mode }) => (mode === 'ask' ? ['--read-only'] : []),
  readEvent(event, transcript) {
    if (event.type === 'text') transcript.said(textAt(event, 'text'));
    if (event.type === 'error') transcript.failed(textAt(event, 'message'));
    if (event.type === 'done') transcript.finish();
  },
});

export default definePlugin({ name: 'notes', tools: [todo], agents: [scribe] });
