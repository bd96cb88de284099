import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { Registry } from '../../engine/actions/registry.js';
import { Problems } from '../../engine/errors/problem.js';
import { Loader } from '../../engine/playbook/loader.js';
import { namedStatesOf } from '../../engine/playbook/outline.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { FolderShelf } from '../../engine/playbook/shelf.js';
import { check } from '../../runtime/index.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';
import { DOCUMENTED, RELEASED } from '../../runtime/workbench/public-names.js';
import { checkout, folder } from '../support/project.ts';
import { FIXTURES } from './released.ts';

/** Each part as `name`, and each of its states and vars as `name states judge`. */
const flat = (playbooks) =>
  Object.entries(playbooks).flatMap(([name, own]) => [
    name,
    ...['states', 'vars'].flatMap((kind) =>
      (own?.[kind]?.split?.(/\s+/) ?? own?.[kind] ?? []).map((one) => `${name} ${kind} ${one}`),
    ),
  ]);

const loader = new Loader(new FolderShelf([builtInFolder]), new Problems(), new Registry(builtInPlugins));
const namesOf = ({ source, vars }) => ({ states: [...namedStatesOf(source).keys()], vars: Object.keys(vars) });
const current = flat(Object.fromEntries(builtInFolder.names().map((name) => [name, namesOf(loader.load(name))])));
const promised = new Set([...flat(RELEASED), ...flat(DOCUMENTED)]);
const unlisted = current.filter((name) => !promised.has(name));
const pages = glob
  .sync(['README.md', 'docs/**/*.md', '!docs/actions.md'], { cwd: checkout })
  .map((page) => readFileSync(join(checkout, page), 'utf8'));

test("the released names are the release's", () => {
  const { playbooks } = JSON.parse(readFileSync(join(FIXTURES, 'names.json'), 'utf8'));
  expect(flat(RELEASED).sort()).toEqual(flat(playbooks).sort());
});

test('each documented name exists, and stands on a page that names its playbook', () => {
  const isNamed = ([playbook, , name = playbook]) =>
    pages.some((page) => page.includes(playbook) && new RegExp(`\\b${name}\\b`).test(page));
  expect(flat(DOCUMENTED).filter((name) => !current.includes(name) || !isNamed(name.split(' ')))).toEqual([]);
});

test('a part, state or var that the manual names as one is listed', () => {
  const isNamed = ([playbook, kind, name]) => {
    const forms = !kind
      ? `part \`${playbook}\``
      : kind === 'vars'
        ? `vars\\.${name}\\b`
        : `(state|before|after) \`${name}\``;
    return pages.some((page) => page.includes(playbook) && new RegExp(forms).test(page));
  };
  expect(unlisted.filter((name) => isNamed(name.split(' ')))).toEqual([]);
});

test('check warns an override that reaches for a private part, state or var, and of no public one', async () => {
  const first = (kind) =>
    unlisted.map((name) => name.split(' ')).find((name) => name[1] === kind && name[0] in RELEASED === Boolean(kind));
  const [[part], [ofState, , state], [ofVar, , variable]] = [first(undefined), first('states'), first('vars')];
  const warnings = async (override) => {
    const { root } = folder({ 'mine.yaml': JSON.stringify(override) });
    const { problems } = await check({ cwd: root, playbooks: ['mine.yaml'] });
    return problems
      .filter(({ code }) => code === 'private-name')
      .map(({ severity, message }) => `${severity}: ${message}`);
  };
  expect(await warnings({ extends: part })).toEqual([
    expect.stringContaining(`warning: The part "${part}" is private`),
  ]);
  expect(await warnings({ extends: ofState, before: { [state]: [{ say: 'Here.' }] } })).toEqual([
    expect.stringContaining(`The state "${state}" of ${ofState}`),
  ]);
  expect(await warnings({ extends: ofVar, templates: { mine: { text: `$\{{ vars.${variable} }}` } } })).toEqual([
    expect.stringContaining(`The var "${variable}" of ${ofVar}`),
  ]);
  const ordinary = {
    extends: 'health-fix',
    vars: { mine: 0 },
    before: { commit: [{ set: { mine: '${{ vars.round }}' } }] },
  };
  expect(await warnings(ordinary)).toEqual([]);
});
