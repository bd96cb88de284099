import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { cel, mending, runFile, script, write } from './small-playbooks.ts';

const value = 'made-up-"value"-0123456789';
const shaped = `ghp_${'x1'.repeat(18)}`;
const env = { SERVICE_TOKEN: value };

test('secrets stay out of the journal and the output, and a resumed run still has them', async () => {
  const states = {
    print: { ...script('printf %s "$SERVICE_TOKEN"'), say: cel('result.stdout') },
    other: { do: 'file.read', with: { path: 'key.txt' } },
    group: { set: { counts: cel('[steps.print.stdout].countBy(text, text)') } },
    cut: { set: { long: `${'x'.repeat(280)}${cel('steps.print.stdout')} and more` } },
    ask: { approve: `Use ${cel('steps.print.stdout')}?` },
    keep: write('kept.txt', cel('steps.print.stdout')),
  };
  const project = mending(null, { states, vars: { counts: {}, long: '' } });
  project.write({ 'key.txt': `key:\n${shaped}\n` });
  const paused = await fixbook(project, ['run', 'mend', '--json'], { env });
  expect(paused.json.message).toContain('Use ⟦redacted $SERVICE_TOKEN⟧?');
  expect((await fixbook(project, ['resume', '--approve'], { env })).exit).toBe(0);
  expect(project.read('kept.txt')).toBe(value);

  const explained = await fixbook(project, ['explain', '--json'], { env });
  for (const text of [readFileSync(runFile(project, 'journal.jsonl'), 'utf8'), paused.stderr, explained.stdout]) {
    expect(text).not.toMatch(/0123456789|made-up/);
    expect(text).not.toContain(shaped);
  }
});
