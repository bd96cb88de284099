// Runs before every test file, so that no test sees the git config, identity or stored fixes of whoever runs it.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach } from 'vitest';

const home = mkdtempSync(join(tmpdir(), 'fixbook-home-'));
writeFileSync(
  join(home, '.gitconfig'),
  '[user]\n  name = Test\n  email = test@example.invalid\n[init]\n  defaultBranch = main\n',
);
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|XDG_|FORCE_COLOR$|NO_COLOR$|EMAIL$|NODE_EXTRA_CA_CERTS$)/.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: home, GIT_CONFIG_NOSYSTEM: '1' });

// A fix that one test learned would be applied in the next, in place of its agent's.
beforeEach(() => {
  process.env.XDG_DATA_HOME = mkdtempSync(join(home, 'data-'));
});

afterAll(() => rmSync(home, { recursive: true, force: true }));
