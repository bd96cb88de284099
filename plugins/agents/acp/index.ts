import { defineAgent, type RunningProgram } from '../../../sdk/index.js';

/** Any agent that speaks the Agent Client Protocol. */
export const acp = defineAgent({
  name: 'acp',
  presets: [
    {
      name: 'gemini',
      command: ['gemini', '--acp'],
      ownPaths: () => [`${process.env.GEMINI_CLI_HOME || '~'}/.gemini/`],
    },
    { name: 'opencode', command: ['opencode', 'acp'] },
  ],
  hints: { install: 'Set agent.command in .fixbook/config.yaml to an agent that speaks ACP, such as [gemini, --acp]' },
  async talk(program, call, transcript) {
    // The protocol's library is large, so it loads on first use. The program may have spoken, or ended, by then.
    const streams = streamsOf(program);
    return (await import('./session.js')).talk(streams, call, transcript);
  },
});

/** Node 20's `Readable.toWeb` throws out of band when output arrives after the reader has left. */
function streamsOf({ stdin, stdout }: RunningProgram): [WritableStream<Uint8Array>, ReadableStream<Uint8Array>] {
  let isOpen = true;
  const input = new ReadableStream<Uint8Array>({
    start(controller) {
      stdout.on('data', (chunk: Buffer) => isOpen && controller.enqueue(chunk));
      stdout.on('close', () => isOpen && controller.close());
    },
    cancel() {
      isOpen = false;
    },
  });
  return [new WritableStream({ write: (chunk) => void stdin.write(chunk) }), input];
}
