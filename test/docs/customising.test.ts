// Runs every example of the customising guide: its listings are written as files, and its commands are run.
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { checkout, repository } from '../support/project.ts';

const guide = readFileSync(join(checkout, 'docs/customising.md'), 'utf8');
const sections = guide
  .split(/^## /m)
  .slice(1)
  .map((section) => [section.split('\n')[0], section]);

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

test.each(sections)('%s', async (title, section) => {
  const project = repository();
  cpSync(join(checkout, 'examples/broken-typescript'), project.root, { recursive: true });
  project.install('typescript', 'typescript7');
  project.git('add', '--all');
  project.git('commit', '--message', 'The example');
  const { posts, url } = await webhook();

  for (const [, language, body] of section.matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    if (language !== 'console') {
      project.write({ [/^(?:#|\/\/) (.+)/.exec(body)[1]]: body });
      continue;
    }
    for (const session of body.split(/^\$ fixbook /m).slice(1)) {
      const [command, ...lines] = session.trimEnd().split('\n');
      const { stdout, stderr } = await fixbook(project, command.split(' '), { env: { WEBHOOK_URL: url } });
      for (const line of lines) expect(stderr + stdout, command).toMatch(patternOf(line));
    }
  }
  expect(section).toContain('$ fixbook');
  expect(posts).toEqual(title.includes('webhook') ? [{ text: 'Fixed 7 errors.' }] : []);
});
