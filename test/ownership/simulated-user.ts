// Someone who keeps working in a project, and remembers all that they did.
import { appendFileSync } from 'node:fs';
import { folder } from '../support/project.ts';

const IN_GIT = ['commit', 'push', 'switch'];
export const DEEDS = ['edit', 'create', 'append', ...IN_GIT];

/** `source` is a file that the run edits too, and `comment` starts a comment in it. */
export function simulatedUser(project, { source, comment }) {
  const remote = folder();
  remote.git('init', '--quiet', '--bare');
  project.git('remote', 'add', 'origin', remote.root);
  /** Each is a file, and a line that is nowhere else. */
  const lines = [];
  const commits = [];
  const write = (path, prefix = '') => {
    const line = `${prefix}mine-${lines.length}`;
    appendFileSync(project.path(path), `${line}\n`);
    lines.push({ path, line });
  };
  const branch = () => project.git('symbolic-ref', '--short', 'HEAD');
  const deeds = {
    edit: () => write('edited.txt'),
    create: () => write(`new-${lines.length}.txt`),
    append: () => write(source, `${comment} `),
    commit() {
      write('diary.txt');
      project.git('add', 'diary.txt');
      project.git('commit', '--quiet', '--message', 'My work', 'diary.txt');
      commits.push({ branch: branch(), commit: project.git('rev-parse', 'HEAD') });
    },
    push() {
      deeds.commit();
      project.git('push', '--quiet', 'origin', 'HEAD');
    },
    switch() {
      project.git('switch', '--quiet', '--create', `mine-${commits.length}`);
      commits.push({ branch: branch(), commit: project.git('rev-parse', 'HEAD') });
    },
  };
  const mustWait = (deed) =>
    IN_GIT.includes(deed) && ['index', 'HEAD'].some((name) => project.exists(`.git/${name}.lock`));
  return { does: (deed) => deeds[deed](), mustWait, lines, commits };
}
