import { defineAction, FixbookError, flag, inputOf, outputOf, texts } from '../../sdk/index.js';
import { gitIn, remoteUrl, withToken } from './remote.js';
import { folderField, inWorkspace, variable } from './runner.js';

const PASSWORD_IN_URL = /(?<=https?:\/\/)[^/@\s]+(?=@)/;

export const credentials = defineAction({
  description: "Looks for credentials that the project's code could take from git's config.",
  effect: 'read',
  input: inputOf({ folder: folderField, try_push: flag('Also ask the server whether the token may push.') }, [
    'folder',
  ]),
  output: outputOf({
    stored: texts('The keys that hold some, in any file that git reads.'),
    may_push: flag('False unless it was tried.'),
  }),
  standIn: { stored: [], may_push: false },
  async run({ folder, try_push }, { exec }) {
    const git = gitIn(exec, inWorkspace(folder));
    if (!(await git.attempt(['rev-parse', '--verify', 'HEAD'])).ok) {
      throw new FixbookError('not-a-repository', `"${folder}" is not in a git checkout.`, {
        hint: 'Add actions/checkout before this step. It needs git on the runner to make one.',
      });
    }
    const entries = (await git.list(['config', '--list', '-z'])).map((entry) => entry.split('\n'));
    const stored = entries.filter(holdsCredentials).map(([key = '']) => key.replace(PASSWORD_IN_URL, '***'));
    // A dry run sends nothing, but the server refuses it to a token that may only read.
    const dryRun = ['push', '--dry-run', '--force', remoteUrl(), 'HEAD:refs/heads/fixbook-dry-run'];
    return { stored, may_push: try_push === true && (await withToken(git).attempt(dryRun)).ok };
  },
});

/** actions/checkout keeps a token as a header, and an SSH key as a file in the runner's temporary folder. */
function holdsCredentials([key = '', value = '']: string[]): boolean {
  if (key.endsWith('.extraheader')) return /^authorization:/i.test(value);
  if (key === 'core.sshcommand') return value.includes('$RUNNER_TEMP') || value.includes(variable('RUNNER_TEMP'));
  return /^(remote|url)\./.test(key) && !key.endsWith('.proxy') && PASSWORD_IN_URL.test(`${key} ${value}`);
}
