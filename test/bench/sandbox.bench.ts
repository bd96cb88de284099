import { committed, FIXBOOK, figure, inTurns, type Row, timed, write } from './measuring.js';

const FILES = 5000;
const FILES_PER_FOLDER = 20;
const ROUNDS = 5;

const states = {
  edit: { do: 'agent.edit', with: { prompt: 'Go.', protected_paths: ['**/*.lock'] }, next: 'done' },
  done: { outcome: 'pass' },
};

function filesNamed(count: number, extension: string): Record<string, string> {
  const names = Array.from({ length: count }, (_, n) => `d${Math.floor(n / FILES_PER_FOLDER)}/f${n}.${extension}`);
  return Object.fromEntries(names.map((name) => [name, '']));
}

/** What the sandbox adds to a run of one call, as the ignored files that need a mount each grow in number. */
export function* run(): Generator<Row> {
  const root = committed({
    ...filesNamed(FILES, 'c'),
    '.gitignore': '*.o\n',
    'edit.yaml': JSON.stringify({ playbook: 'edit', description: 'Edits.', start: 'edit', states }),
  });
  const oneRun = (sandbox: boolean) => (): number => {
    write(root, { '.fixbook/config.yaml': JSON.stringify({ agent: { use: 'command', command: ['true'], sandbox } }) });
    return timed(root, [FIXBOOK, 'run', 'edit.yaml']).ms;
  };
  for (const ignored of [10, 500, 2500]) {
    write(root, filesNamed(ignored, 'o'));
    const { median } = inTurns(ROUNDS, { plain: oneRun(false), confined: oneRun(true) });
    yield figure(
      `added by the sandbox, with ${ignored} ignored files`,
      (median('confined') - median('plain')) / 1000,
      's',
    );
  }
}
