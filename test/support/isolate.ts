// Runs before every test file, so that no test sees the programs, git config, identity or stored fixes of whoever runs
// it, or the stubs of an earlier file in this process.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, inject, vi } from 'vitest';

vi.unstubAllEnvs().useRealTimers();

const home = mkdtempSync(join(inject('scratch'), 'home-'));
writeFileSync(
  join(home, '.gitconfig'),
  '[user]\n  name = Test\n  email = test@example.invalid\n[init]\n  defaultBranch = main\n',
);
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|XDG_|FORCE_COLOR$|NO_COLOR$|EMAIL$|NODE_EXTRA_CA_CERTS$|(HTTPS?|NO)_PROXY$)/i.test(name))
    delete process.env[name];
}
Object.assign(process.env, { HOME: home, PATH: inject('basicPath'), GIT_CONFIG_NOSYSTEM: '1' });

beforeEach(({ task }) => {
  // Tests run after a build, so they take its parsed and checked playbooks as the bundle does.
  vi.stubGlobal('IS_BUNDLED', true);
  process.env.PATH = inject(task.tags.includes('tools') ? 'toolsPath' : 'basicPath');
  // A fix that one test learned would be applied in the next, in place of its agent's.
  process.env.XDG_DATA_HOME = mkdtempSync(join(home, 'data-'));
});
