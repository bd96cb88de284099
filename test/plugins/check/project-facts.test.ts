import { expect, test } from 'vitest';
import { folder, repository } from '../../support/project.js';
import { check } from './check.js';

test('detect lists what is configured, whether or not it is installed', async () => {
  const project = folder({
    'package.json': '\ufeff{ "scripts": { "test": "x", "build": "y" } }',
    'tsconfig.json': '{}',
    'eslint.config.mjs': '',
    'pyproject.toml': '[tool.ruff.lint]\r\n[tool.typos]\r\n# [tool.pyright]\r\n',
  });
  expect(await check(project, 'detect', {}, { checks: { e2e: 'make e2e' } })).toEqual({
    sources: ['tsc', 'eslint', 'ruff'],
    commands: ['e2e'],
    scripts: ['test', 'build'],
    script_commands: { test: 'npm test', build: 'npm run build' },
  });
});

test("a project in a subfolder has those of the repository's configs that are for its language", async () => {
  const project = repository({ 'eslint.config.js': '', 'ruff.toml': '', 'web/package.json': '{ broken' });
  expect(await check({ root: project.path('web') }, 'detect')).toEqual({
    sources: ['eslint'],
    commands: [],
    scripts: [],
    script_commands: {},
  });
});

test('environment gives the installed versions of direct dependencies', async () => {
  const project = folder({
    'package.json': JSON.stringify({ dependencies: { '@a/b': '^1', absent: '1' } }),
    'node_modules/@a/b/package.json': '{ "version": "1.2.3" }',
    'node_modules/indirect/package.json': '{ "version": "9.0.0" }',
    'pyproject.toml': '[project]\ndependencies = ["Typing-Extensions>=4"]\n',
    '.venv/lib/python3.12/site-packages/typing_extensions-4.1.0.dist-info/METADATA': '',
    '.venv/lib/python3.12/site-packages/indirect-1.0.dist-info/METADATA': '',
  });
  expect(await check(project, 'environment')).toMatchObject({
    node: process.versions.node,
    packages: [
      { name: '@a/b', version: '1.2.3' },
      { name: 'typing-extensions', version: '4.1.0' },
    ],
  });
});
