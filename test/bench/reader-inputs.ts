// Inputs of any size for the readers, as tools print them and in the shapes that are worst for a reader.
import { CONTAINERS, RUNNERS, SERVICES } from '../plugins/check/readers/prefixes.js';
import { RECORDINGS } from '../plugins/check/readers/recording.js';

/** Each shape by its name, at a scale of 1 or 10. */
export type Shapes<Input> = Record<string, (scale: number) => Input>;

/** About how many characters an output has at a scale of 1. */
const SMALL = 20_000;

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const joined = (count: number, make: (index: number) => string, joint = '\n'): string => times(count, make).join(joint);
export const copiesOf = ({ length }: string): number => Math.ceil(SMALL / length);
const filled = (unit: string, scale: number): string => unit.repeat(copiesOf(unit) * scale);

/** The same output about other files and tests. Copies would be dropped as repeats. */
export function renamed(text: string, index: number): string {
  const mark = String(index).padStart(5, '0');
  return text.replace(
    /\w(?=\.(?:test\.js|ts|js|py|go|rs|vue|svelte|css)\b)|\bTest[A-Z]\b|\btest_[a-z]\b|\badds\b/g,
    `$&${mark}`,
  );
}

/** A report with `count` times the entries: in the outermost lists of a JSON document, and else the whole over again. */
export function grown(report: string, count: number): string {
  const grow = (value: unknown): unknown => {
    if (Array.isArray(value)) return times(count, (index) => JSON.parse(renamed(JSON.stringify(value), index))).flat();
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, grow(inner)]));
  };
  try {
    return JSON.stringify(grow(JSON.parse(report)));
  } catch {
    return joined(count, (index) => renamed(report, index), '');
  }
}

export function outputShapes(real: string): Shapes<string> {
  const [copies, lines] = [copiesOf(real), real.split('\n')];
  return {
    'real output': (scale) => joined(copies * scale, (index) => renamed(real, index)),
    'many of each heading and line': (scale) =>
      lines.map((line) => (line.trim() ? joined(copies * scale, (index) => renamed(line, index)) : line)).join('\n'),
    'one huge line': (scale) => filled(lines.join(' '), scale),
    'unclosed brackets': (scale) =>
      ['[\n', '{"a":\n', '<a>(', '<!--'].map((unit) => filled(unit, scale / 4)).join('\n'),
    'a run of blanks': (scale) => `${real}${filled(' ', scale)}x${filled('\n', scale / 4)}${real}`,
  };
}

const ALL_LOGS = Object.values(RECORDINGS)
  .map(({ log }) => log)
  .join('\n');
const error = (index: number, folder = 'src'): string => `${folder}/f${index}.ts(1,1): error TS2322: Bad type.`;

export const LOG_SHAPES: Shapes<string> = {
  ...outputShapes(ALL_LOGS),
  'real output under three prefixes': (scale) =>
    joined(scale, (index) => renamed(ALL_LOGS, index))
      .split('\n')
      .map(RUNNERS.turbo('p1'))
      .map(CONTAINERS['docker build'])
      .map(SERVICES['gh run view --log'])
      .join('\n'),
  'distinct prefixes': (scale) => joined(50 * scale, (index) => RUNNERS.turbo(`p${index}`)(error(index))),
  'package headings': (scale) => joined(50 * scale, (index) => `> @x/p${index}@1.0.0 check\n${error(index)}`),
  "distinct paths of another machine's": (scale) => joined(20 * scale, (index) => error(index, '/home/runner/x/src')),
  'one error many times': (scale) => filled(`${error(0)}\n`, scale),
  'plain lines': (scale) => joined(100 * scale, (index) => `src/f0.ts:${index}:1: Bad thing`),
  'unclosed escapes': (scale) => filled('\x1b]8;;\x1b[1;', scale),
};

const findings = (scale: number, print: (index: number) => string, joint = ''): string =>
  joined(100 * scale, print, joint);
export const REPORTS = {
  sarif: (scale: number) => {
    const rules = findings(scale, (index) => `{"id":"R${index}"}`, ',');
    const place = '{"physicalLocation":{"artifactLocation":{"uri":"a.c"},"region":{"startLine":1}}}';
    const results = findings(
      scale,
      (index) => `{"ruleId":"R${index}","message":{"text":"Bad"},"locations":[${place}]}`,
      ',',
    );
    return `{"version":"2.1.0","runs":[{"tool":{"driver":{"rules":[${rules}]}},"results":[${results}]}]}`;
  },
  checkstyle: (scale: number) =>
    `<checkstyle>${findings(scale, (index) => `<file name="f${index}.c"><error line="1" message="Bad"/></file>`)}</checkstyle>`,
  junit: (scale: number) =>
    `<testsuite name="a">${findings(scale, (index) => `<testcase name="t${index}"><failure message="Bad"/></testcase>`)}</testsuite>`,
  rdjson: (scale: number) => findings(scale, (index) => `{"message":"Bad","location":{"path":"f${index}.c"}}`, '\n'),
};

type Files = Record<string, string>;

const scripts = (all: [string, string][], more = {}): Files => ({
  'package.json': JSON.stringify({ scripts: Object.fromEntries(all), ...more }),
});
const lint = (index: number): string => `eslint src/f${index}`;

/** Each package depends on the one at half its number. */
export function workspace(count: number, command: string): Files {
  const members = times(count, (index) => [
    `packages/p${index}/package.json`,
    JSON.stringify({
      name: `@x/p${index}`,
      scripts: { lint: 'eslint .', build: 'tsc' },
      dependencies: index > 0 ? { [`@x/p${index >> 1}`]: '*' } : {},
    }),
  ]);
  return { ...scripts([['lint', command]], { workspaces: ['packages/*'] }), ...Object.fromEntries(members) };
}

export const SHELL_SHAPES: Shapes<string> = {
  'a long && chain': (scale) => joined(50 * scale, lint, ' && '),
  'a long && chain of unknown commands': (scale) => joined(50 * scale, (index) => `./lint-${index}`, ' && '),
  'many lines': (scale) => joined(50 * scale, lint),
  'many arguments': (scale) => `eslint ${joined(200 * scale, (index) => `f${index}.js`, ' ')}`,
  'nested brackets': (scale) => `${'( '.repeat(10 * scale)}eslint .${' )'.repeat(10 * scale)}`,
  // The parser's time grows with the square of the depth, up to its limit on depth. Both sizes are beyond that.
  'unclosed brackets': (scale) => `eslint ${'$( "${a:-'.repeat(300 * scale)}`,
};

const TASKS = { lint: { dependsOn: ['^build'] }, build: { dependsOn: ['^build'] } };

export const PROJECT_SHAPES: Record<string, Shapes<Files>> = {
  'package scripts': {
    'many scripts': (scale) => scripts(times(30 * scale, (index) => [`lint:${index}`, lint(index)])),
    'a circle': (scale) =>
      scripts(times(30 * scale, (at) => [`lint:${at}`, `npm run lint:${(at + 1) % (30 * scale)}`])),
    'a long && chain': (scale) => scripts([['lint', joined(50 * scale, lint, ' && ')]]),
    'many packages': (scale) => workspace(20 * scale, 'pnpm -r lint'),
  },
  Makefiles: {
    'many targets': (scale) => ({ Makefile: joined(30 * scale, (index) => `lint-${index}:\n\t${lint(index)}`) }),
    'a long recipe': (scale) => ({ Makefile: `lint:\n${joined(50 * scale, (index) => `\t${lint(index)}`)}` }),
    'many variables': (scale) => ({ Makefile: `${joined(200 * scale, (at) => `A += f${at}`)}\nlint:\n\teslint $(A)` }),
    'unclosed brackets': (scale) => ({
      Makefile: `lint:\n\teslint ${'${'.repeat(100 * scale)}${'$('.repeat(10 * scale)}`,
    }),
  },
  'turbo.json': {
    'many packages': (scale) => ({
      ...workspace(20 * scale, 'turbo lint'),
      'turbo.json': JSON.stringify({ tasks: TASKS }),
    }),
  },
  'nx.json': {
    'many packages': (scale) => ({
      ...workspace(20 * scale, 'nx run-many -t lint'),
      'nx.json': JSON.stringify({ targetDefaults: TASKS }),
    }),
  },
  'CI workflows': {
    'many steps': (scale) => ({
      '.github/workflows/ci.yml': `on: push\njobs:\n  lint:\n    steps:\n${joined(30 * scale, (at) => `    - run: ${lint(at)}`)}`,
    }),
    'a long script': (scale) => ({
      '.gitlab-ci.yml': `lint:\n  script:\n${joined(50 * scale, (at) => `  - ${lint(at)}`)}`,
    }),
  },
  'pre-commit configs': {
    'many hooks': (scale) => ({
      '.pre-commit-config.yaml': `repos:\n- repo: local\n  hooks:\n${joined(30 * scale, (at) => `  - { id: lint-${at}, entry: ${lint(at)} }`)}`,
    }),
  },
};
