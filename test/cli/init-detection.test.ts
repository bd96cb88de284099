import { expect, test } from 'vitest';
import { initProject } from '../../runtime/init/init-project.ts';
import { folder } from '../support/project.ts';

const manifest = (scripts, more = {}) => ({ 'package.json': JSON.stringify({ scripts, ...more }) });
const tested = manifest({ test: 'vitest' });
const placeholder = manifest({ test: 'echo "Error: no test specified" && exit 1' });

test.each([
  ['npm test', tested],
  ['npm test', { 'package.json': `\ufeff${tested['package.json']}\r\n` }],
  ['pnpm test', { ...tested, 'pnpm-lock.yaml': '' }],
  ['yarn test', { ...tested, 'yarn.lock': '' }],
  ['bun run test', { ...tested, 'bun.lock': '' }],
  ['yarn test', { ...manifest({ test: 'jest' }, { packageManager: 'yarn@4.0.0' }), 'package-lock.json': '' }],
  ['pytest', { 'pyproject.toml': '[tool.pytest.ini_options]\n' }],
  ['pytest', { ...placeholder, 'requirements.txt': 'pytest==8\n' }],
  ['go test ./...', { 'go.mod': '' }],
  ['cargo test', { 'Cargo.toml': '' }],
  [undefined, placeholder],
  [undefined, { 'package.json': '{ broken' }],
  [undefined, { 'pyproject.toml': '# no pytest here\n' }],
])('the test command is %s for %j', async (command, files) => {
  expect((await initProject({ cwd: folder(files).root })).checks.test).toBe(command);
});

test("a workspace's package uses the lock file at the top", async () => {
  const project = folder({ '.git/HEAD': '', 'pnpm-lock.yaml': '', 'app/package.json': tested['package.json'] });
  expect((await initProject({ cwd: project.path('app') })).checks).toEqual({ test: 'pnpm test' });
});

test('with no checker, the scripts that health-fix would have fallen back on are kept as checks', async () => {
  const files = manifest({ lint: 'biome check', test: 'vitest', deploy: 'ship' });
  expect((await initProject({ cwd: folder(files).root })).checks).toEqual({ lint: 'npm run lint', test: 'npm test' });
  expect((await initProject({ cwd: folder({ ...files, 'tsconfig.json': '{}' }).root })).checks).toEqual({
    test: 'npm test',
  });
});
