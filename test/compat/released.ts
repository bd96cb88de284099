import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fixbook } from '../support/cli.ts';
import { checkout, folder } from '../support/project.ts';
import { unpack } from './archive.js';

export const FIXTURES = join(import.meta.dirname, 'fixtures/00e06bc');

/**
 * A project as the release left it, with what the release `said`. Unless `installed` says otherwise, the release stood
 * where this checkout does, as after an upgrade in place.
 */
export function released(name, { installed = checkout } = {}) {
  // A paused run watches the checker by its path from the project, which led to the release's packages.
  const top = folder();
  symlinkSync(checkout, top.path('release-built'));
  const outer = folder({}, top.root);
  const said = unpack(FIXTURES, name, { root: outer.root, installed });
  const env = { XDG_DATA_HOME: outer.path('data') };
  const project = {
    said,
    env,
    root: outer.path('project'),
    path: (path) => outer.path(`project/${path}`),
    read: (path) => outer.read(`project/${path}`),
    exists: (path) => outer.exists(`project/${path}`),
    write: (files) =>
      outer.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`project/${path}`, text]))),
    git: (...args) => outer.git('-C', 'project', ...args),
    /** What the current CLI prints with --json. */
    ask: async (...args) => (await fixbook(project, [...args, '--json'], { env })).json,
  };
  return project;
}

/** For a fixture that was kept without its repository. */
export function releasedRepository(name) {
  const project = released(name);
  project.git('init', '--quiet');
  project.git('add', '--all', '--', '.', ':!.fixbook/issues');
  project.git('commit', '--quiet', '--message', 'Start');
  return project;
}

/** The built-in fixer can mend none of these errors, and loading the compiler for it would double the time. */
export const HEALTH_FIX = ['run', 'health-fix', '--set', 'typescript_fixes=[]'];
