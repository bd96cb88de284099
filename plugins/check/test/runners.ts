import { posix } from 'node:path';

/** How one test runner is told to run less than everything. */
export interface Runner {
  readonly name: string;
  /** Finds it in a simple command. */
  readonly called: RegExp;
  /** The arguments that select these files. None when it cannot select them, and so runs them with the rest. */
  files(paths: readonly string[], command: string): string[];
  /** The arguments that select tests by name. */
  filter(pattern: string, command: string): string[];
}

const program = (source: string): RegExp => new RegExp(String.raw`(?:^|[\s/])(?:${source})(?:\.[cm]?js)?(?=\s|$)`);
const listed = (paths: readonly string[]): string[] => [...paths];
const option = (name: string) => (pattern: string) => [`${name}=${pattern}`];

export const hasSeparator = (command: string): boolean => /\s--(\s|$)/.test(command);

function goPackages(paths: readonly string[]): string[] {
  return [...new Set(paths.map((path) => posix.dirname(path)))].map((folder) => (folder === '.' ? '.' : `./${folder}`));
}

/** Cargo can name only the integration tests directly under tests/. */
function cargoTargets(paths: readonly string[], command: string): string[] {
  const names = paths.flatMap((path) => /^tests\/([\w-]+)(?:\/main)?\.rs$/.exec(path)?.[1] ?? []);
  return names.length < paths.length || hasSeparator(command) ? [] : names.map((name) => `--test=${name}`);
}

const RUNNERS: readonly Runner[] = [
  { name: 'vitest', called: program('vitest'), files: listed, filter: option('--testNamePattern') },
  {
    name: 'jest',
    called: program('jest|react-scripts test'),
    // Without the flag, jest reads each path as a regular expression.
    files: (paths) => ['--runTestsByPath', ...paths],
    filter: option('--testNamePattern'),
  },
  { name: 'mocha', called: program('_?mocha'), files: listed, filter: option('--grep') },
  { name: 'playwright', called: program('playwright test'), files: listed, filter: option('--grep') },
  { name: 'ava', called: program('ava'), files: listed, filter: option('--match') },
  { name: 'bun', called: program('bun test'), files: listed, filter: option('--test-name-pattern') },
  {
    name: 'node:test',
    called: program(String.raw`(?:node|tsx)(?:\s.*)?\s--test`),
    files: listed,
    filter: option('--test-name-pattern'),
  },
  { name: 'pytest', called: program(String.raw`py\.?test`), files: listed, filter: (pattern) => ['-k', pattern] },
  { name: 'go', called: program('go test'), files: goPackages, filter: option('-run') },
  {
    name: 'cargo',
    called: program(String.raw`cargo(?: \+\S+)? test`),
    files: cargoTargets,
    filter: (pattern, command) => (hasSeparator(command) ? [pattern] : ['--', pattern]),
  },
  { name: 'maven', called: program('mvnw?'), files: () => [], filter: option('-Dtest') },
  { name: 'gradle', called: program('gradlew?'), files: () => [], filter: (pattern) => ['--tests', pattern] },
  { name: 'dotnet', called: program('dotnet test'), files: () => [], filter: (pattern) => ['--filter', pattern] },
  {
    // These would take a further argument for the name of another task.
    name: 'task',
    called: program('make|just|rake|tox|nox|ctest|bazel|sbt|turbo|nx|lerna|unittest'),
    files: () => [],
    filter: () => [],
  },
];

/** A project's own script is given plain arguments. */
export const OWN_SCRIPT: Runner = { name: 'command', called: /^/, files: listed, filter: (pattern) => [pattern] };

export function runnerCalledBy(command: string): Runner {
  return RUNNERS.find(({ called }) => called.test(command)) ?? OWN_SCRIPT;
}
