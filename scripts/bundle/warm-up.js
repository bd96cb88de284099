// V8 compiles a function when it is first called, so the code cache is saved from a process that has done some work.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const PLAYBOOK = `start: act
states:
  act:
    do: shell.run
    with: { argv: [git, --version] }
    next:
      worked: { when: result.ok && result.exit_code == 0, to: done }
      failed: { to: done }
  done: { outcome: pass, say: "\${{ steps.act.stdout }}" }
`;
/** The machine that builds may have no checkers. */
const REPORTS = {
  ruff: [{ code: 'N802', message: 'A name', filename: 'a.py', location: { row: 1, column: 5 } }],
  ty: [{ check_name: 'unresolved-reference', description: 'A name', location: { path: 'a.py' } }],
};
const SCRIPT = `
import { main } from "${pathToFileURL('dist/cli.js')}";
import { saveCache } from "${pathToFileURL('dist/core.js')}";
await main(['check', 'diagnostic-review']);
await main(['run', './warm-up.yaml']);
await main(['run', 'diagnostic-review']);
saveCache(${JSON.stringify(resolve('dist'))});
`;

export function warmUp() {
  const cwd = mkdtempSync(join(tmpdir(), 'fixbook-warm-up-'));
  // Under a git hook, these would name the repository that is being built.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  writeFileSync(join(cwd, 'warm-up.yaml'), PLAYBOOK);
  writeFileSync(join(cwd, 'warm-up.mjs'), SCRIPT);
  writeFileSync(join(cwd, 'a.py'), 'def Name():\n    return name\n');
  mkdirSync(join(cwd, '.venv/bin'), { recursive: true });
  for (const [checker, report] of Object.entries(REPORTS))
    writeFileSync(join(cwd, '.venv/bin', checker), `#!/bin/sh\necho '${JSON.stringify(report)}'\nexit 1\n`, {
      mode: 0o755,
    });
  spawnSync('git', ['init', '--quiet'], { cwd, env });
  spawnSync(process.execPath, ['warm-up.mjs'], { cwd, env, stdio: 'ignore' });
  rmSync(cwd, { recursive: true, force: true });
}
