// Runs every example of the customising guide: its listings are written as files, and its commands are run.
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { checkout, folder, repository } from '../support/project.ts';

const guide = readFileSync(join(checkout, 'docs/customising.md'), 'utf8');
const sections = guide
  .split(/^## /m)
  .slice(1)
  .map((section) => [section.split('\n')[0], section]);

const WISHES = [
  'Choose the ladder',
  'Limit the rounds',
  'Word the commit',
  'Work on a branch',
  'Leave some paths alone',
  'Have a second agent review',
  'Use a cheap agent first',
  'Share policy across a team',
  'Add a step',
];

const listingsOf = (section) => [...section.matchAll(/^```(\w+)\n(.*?)^```/gms)];
const printing = (...events) =>
  `#!/bin/sh\ncat >/dev/null\n${events.map((event) => `printf '%s\\n' '${JSON.stringify(event)}'\n`).join('')}`;

/** A PATH on which the two agents are scripts. */
function pathWithAgents() {
  const text = JSON.stringify({ verdict: 'accept', reasons: 'It is sound.' });
  const { root } = folder({
    claude: printing({ type: 'result', is_error: false }),
    codex: printing({ type: 'item.completed', item: { type: 'agent_message', text } }, { type: 'turn.completed' }),
  });
  return root + delimiter + process.env.PATH;
}

async function webhook() {
  const posts = [];
  const server = createServer(async (request, response) => {
    posts.push(JSON.parse(await text(request)));
    response.end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  return { posts, url: `http://127.0.0.1:${server.address().port}/` };
}

const patternOf = (line) =>
  new RegExp(
    line
      .trim()
      .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
      .replaceAll('…', '.*'),
  );

test.each(WISHES)('"%s" takes at most five lines', (title) => {
  const written = listingsOf(Object.fromEntries(sections)[title]).filter(([, language]) => language === 'yaml');
  const lines = written.flatMap(([, , body]) => body.trimEnd().split('\n').slice(1));
  expect(lines.length).toBeGreaterThan(0);
  expect(lines.length).toBeLessThanOrEqual(5);
});

test.each(sections)('%s', async (title, section) => {
  const project = repository();
  cpSync(join(checkout, 'examples/broken-typescript'), project.root, { recursive: true });
  project.install('typescript', 'typescript7');
  project.git('add', '--all');
  project.git('commit', '--message', 'The example');
  const { posts, url } = await webhook();
  const env = { WEBHOOK_URL: url, PATH: pathWithAgents() };

  for (const [, language, body] of listingsOf(section)) {
    if (language !== 'console') {
      project.write({ [/^(?:#|\/\/) (.+)/.exec(body)[1]]: body });
      continue;
    }
    for (const session of body.split(/^\$ /m).slice(1)) {
      const [command, ...lines] = session.trimEnd().split('\n');
      const [program, ...args] = command.split(' ');
      const { stdout, stderr = '' } =
        program === 'git' ? { stdout: project.git(...args) } : await fixbook(project, args, { env });
      for (const line of lines) expect(stderr + stdout, command).toMatch(patternOf(line));
    }
  }
  expect(section).toContain('$ fixbook');
  expect(posts).toEqual(title.includes('webhook') ? [{ text: 'Fixed 7 errors.' }] : []);
});
