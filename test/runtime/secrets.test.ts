import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { resumeRun, runPlaybook } from '../../runtime/index.ts';
import { fixbook } from '../support/cli.ts';
import { cel, journalOf, mending, runFile, script, write } from './small-playbooks.ts';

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

const keys = () => `${process.env.XDG_DATA_HOME}/fixbook/keys`;

/** A run that has read `text`, and will write it to the file of that name once it is approved. */
async function pausedWith(text) {
  const states = {
    read: { do: 'file.read', with: { path: 'name.txt' } },
    ask: { approve: 'Go on?' },
    keep: write(cel("'out/' + steps.read.text"), cel('steps.read.text')),
  };
  const project = mending(null, { states });
  project.write({ 'name.txt': text });
  const { run, outcome } = await runPlaybook('mend', { cwd: project.root });
  expect(outcome).toBe('paused');
  return { project, run, resume: () => resumeRun(run, { cwd: project.root, approve: true }) };
}

test('in a shell without the secret, a resumed run does the same, hides it still, and then destroys its key', async () => {
  vi.stubEnv('DB_PASSWORD', 'mariadb-one');
  const name = `mariadb-one-${shaped}`;
  const { project, run, resume } = await pausedWith(name);
  expect(statSync(`${keys()}/${run}`).mode & 0o777).toBe(0o600);

  const env = { DB_PASSWORD: 'another-value' };
  expect((await fixbook(project, ['resume', '--approve'], { env })).exit).toBe(0);
  expect(project.read(`out/${name}`)).toBe(name);
  expect(JSON.stringify(journalOf(project).filter(({ type }) => !['claim', 'owned'].includes(type)))).not.toMatch(
    /mariadb-one|x1x1/,
  );
  expect(readdirSync(keys())).toEqual([]);
  expect((await resume()).outcome).toBe('pass');
});

test('without its key, a run is resumed only with the value that the variable had', async () => {
  vi.stubEnv('DB_PASSWORD', 'mariadb-two');
  const { project, resume } = await pausedWith('mariadb-two');
  rmSync(keys(), { recursive: true });
  const journal = journalOf(project);
  for (const wrong of ['', 'another-value']) {
    vi.stubEnv('DB_PASSWORD', wrong);
    const { error } = await resume();
    expect(error).toMatchObject({ code: 'missing-secret', hint: expect.stringContaining('Set $DB_PASSWORD') });
  }
  expect(journalOf(project)).toEqual(journal);

  vi.stubEnv('DB_PASSWORD', 'mariadb-two');
  expect((await resume()).outcome).toBe('pass');
  expect(project.read('out/mariadb-two')).toBe('mariadb-two');
});

test('where no key can be kept, a secret that was known by its shape is hidden, and the resume is refused', async () => {
  writeFileSync(`${process.env.XDG_DATA_HOME}/fixbook`, 'not a folder');
  const { project, resume } = await pausedWith(shaped);
  expect(JSON.stringify(journalOf(project))).not.toContain(shaped);
  expect((await resume()).error).toMatchObject({ code: 'missing-secret', hint: expect.stringContaining('undo') });
});

test('a journal of format 1 gets a variable back from the environment, and is not resumed without it', async () => {
  vi.stubEnv('DB_PASSWORD', 'mariadb-three');
  const { project, resume } = await pausedWith('mariadb-three');
  const lines = journalOf(project).map(({ hidden: _, ...record }) => `${JSON.stringify(record)}\n`);
  writeFileSync(runFile(project, 'journal.jsonl'), lines.join('').replace('"format":2', '"format":1'));
  vi.stubEnv('DB_PASSWORD', '');
  expect((await resume()).error.code).toBe('missing-secret');
  vi.stubEnv('DB_PASSWORD', 'mariadb-three');
  expect((await resume()).outcome).toBe('pass');
  expect(project.read('out/mariadb-three')).toBe('mariadb-three');
});
