import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { JsonMap } from '../../engine/data/json.js';
import { textAt } from '../../engine/data/json-path.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { commonDirectoryOf, locateProject } from '../../workspace/git/locate-project.js';

/** Where the agent's session began. */
export function homeOf(event: JsonMap, directory: string | undefined): string {
  return resolve(directory || process.env.CLAUDE_PROJECT_DIR || textAt(event.workspace, 'project_dir') || '.');
}

/**
 * The project's folder in the work tree where the agent is, or where the file is that it edited. Its shell may have
 * moved anywhere, even into a project that is not trusted, so only a work tree of the same repository is followed.
 */
export function projectOf(event: JsonMap, directory: string | undefined, edited = ''): string {
  const home = homeOf(event, directory);
  const cwd = resolve(home, textAt(event, 'cwd') || textAt(event.workspace, 'current_dir'));
  const place = edited ? dirname(resolve(cwd, edited)) : cwd;
  return (place !== home && projectAround(home, place)) || home;
}

/** What the project has installed where the session began, and lacks at `root`, which is in another work tree. */
export function installsLeftBehind(home: string, root: string): string[] {
  const [homeTop, top] = [locateProject(home).top, locateProject(root).top];
  const has = (folders: string[], name: string): boolean => folders.some((one) => existsSync(join(one, name)));
  return ['node_modules', '.venv', 'venv'].filter((name) => has([home, homeTop], name) && !has([root, top], name));
}

/** The project's folder in the work tree that holds `place`, if that is one of the same repository. */
export function projectAround(home: string, place: string): string | undefined {
  return unlessItFails(() => follow(home, place));
}

function follow(home: string, place: string): string | undefined {
  const own = locateProject(home);
  if (!own.gitDirectory) return undefined;
  const common = realpathSync(commonDirectoryOf(own.gitDirectory));
  // A submodule belongs to the work tree around it.
  for (let at = locateProject(place); at.gitDirectory; at = locateProject(dirname(at.top))) {
    if (at.top === own.top) return home;
    const folder = join(at.top, relative(own.top, realpathSync(home)));
    if (isWorkTreeOf(common, at.top, realpathSync(at.gitDirectory)) && existsSync(folder)) return folder;
    if (at.top === dirname(at.top)) break;
  }
  return undefined;
}

/** Any folder can have a `.git` file that points here. The repository must point back. */
function isWorkTreeOf(common: string, top: string, gitDirectory: string): boolean {
  if (gitDirectory === common) return join(top, '.git') === common;
  if (dirname(gitDirectory) !== join(common, 'worktrees')) return false;
  const registered = resolve(gitDirectory, readFileSync(join(gitDirectory, 'gitdir'), 'utf8').trim());
  return realpathSync(dirname(registered)) === top;
}
