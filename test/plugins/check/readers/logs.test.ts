import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Diagnostic } from '../../../../sdk/diagnostic.ts';
import { folder } from '../../../support/project.ts';
import { actionIn } from './action.ts';
import { damage, noise, seeded } from './damage.ts';
import { CONTAINERS, RUNNERS, SERVICES } from './prefixes.ts';
import { RECORDINGS } from './recording.ts';

interface Parsed {
  diagnostics: Diagnostic[];
  unplaced?: string[];
}

const PACKAGES = ['a', 'b', 'web-ui'];
/** Every package has all of them, so only the log can say whose one is. */
const STEMS = ['src/index', 'src/a b', 'src/[id]/é', 'main'];
const GONE = 'src/gone';

/** Each format's file ending, and how it prints a finding. */
const FORMATS: Record<string, [string, (file: string, line: number) => string]> = {
  tsc: ['.ts', (file, line) => `${file}(${line},3): error TS2322: Bad type.`],
  'tsc --pretty': ['.ts', (file, line) => `\x1b[96m${file}\x1b[0m:${line}:3 - error TS2322: Bad type.\n\n1 x;\n  ~\n`],
  eslint: ['.ts', (file, line) => `\n${file}\n  ${line}:3  error  Bad name  no-undef\n`],
  biome: ['.ts', (file, line) => `${file}:${line}:3 lint/style/useConst ━━━━━━\n\n  × Bad let.\n`],
  ruff: ['.py', (file, line) => `F401 [*] Bad import\n --> ${file}:${line}:3\n  |\n`],
  mypy: ['.py', (file, line) => `${file}:${line}: error: Bad type  [assignment]`],
  plain: ['.c', (file, line) => `${file}:${line}:3: error: Bad thing`],
};

const PATHS: Record<string, (name: string, file: string) => string> = {
  'from the package': (_, file) => file,
  'from the root': (name, file) => `packages/${name}/${file}`,
  'on a runner': (name, file) => `/home/runner/work/x/x/packages/${name}/${file}`,
  'on Windows': (name, file) => `D:/a/x/x/packages/${name}/${file}`.replaceAll('/', '\\'),
};

function parser() {
  const sources = STEMS.flatMap((stem) => ['.ts', '.py', '.c'].map((ending) => stem + ending));
  const files = PACKAGES.flatMap((name) => [
    [`packages/${name}/package.json`, JSON.stringify({ name: `@x/${name}` })],
    ...sources.map((file) => [`packages/${name}/${file}`, '']),
  ]);
  const { root } = folder({ 'package.json': '{ "workspaces": ["packages/*"] }', ...Object.fromEntries(files) });
  const parse = actionIn<Parsed>('parse');
  return (text: string): Promise<Parsed> => parse(root, { text });
}

/** By its name, so that a failing case can be read. */
const keyOf = (choices: object) => fc.constantFrom(...Object.keys(choices));
const task = fc.record({
  format: keyOf(FORMATS),
  path: keyOf(PATHS),
  stems: fc.array(fc.constantFrom(...STEMS, GONE), { maxLength: 3 }),
});
const logs = fc.record({
  service: keyOf(SERVICES),
  container: keyOf(CONTAINERS),
  runner: keyOf(RUNNERS),
  tasks: fc.array(task, { minLength: 1, maxLength: PACKAGES.length }),
  turns: fc.array(fc.nat(PACKAGES.length - 1), { maxLength: 30, size: 'max' }),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  start: fc.constantFrom('', '\ufeff'),
});

/** Takes a line from each stream as `turns` says, and then all that is left. */
function interleaved(streams: string[][], turns: readonly number[]): string[] {
  return [...turns.flatMap((turn) => streams[turn]?.shift() ?? []), ...streams.flat()];
}

test('findings come back with their paths from the root, under any prefixes and from any machine', async () => {
  const parse = parser();
  const property = fc.asyncProperty(logs, async ({ service, container, runner, tasks, turns, lineEnd, start }) => {
    const placed: string[] = [];
    const unplaced = new Set<string>();
    let line = 0;
    const streams = tasks.map(({ format, path, stems }, index) => {
      const name = PACKAGES[index];
      const [ending, print] = FORMATS[format];
      const findings = stems.map((stem) => {
        const printed = PATHS[path](name, stem + ending);
        line += 1;
        if (stem === GONE) unplaced.add(printed);
        else placed.push(`packages/${name}/${stem}${ending}:${line}`);
        return print(printed, line);
      });
      return ['$ run-the-check', ...findings, 'Done'].join('\n').split('\n').map(RUNNERS[runner](name));
    });
    const lines = interleaved(streams, turns).map(CONTAINERS[container]).map(SERVICES[service]);
    const result = await parse(start + lines.join(lineEnd));
    const found = result.diagnostics.filter(({ file }) => !file.includes(GONE));
    expect(found.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(placed.sort());
    expect(new Set(result.unplaced)).toEqual(unplaced);
    expect(result.diagnostics).toHaveLength(line);
  });
  await fc.assert(property, seeded(150));
});

test('a garbled log gives printable diagnostics, each in a file of the project or in `unplaced`', async () => {
  const parse = parser();
  const real = fc.constantFrom(...Object.values(RECORDINGS).map(({ log }) => log));
  const named = fc.tuple(keyOf(FORMATS), noise).map(([format, file]) => FORMATS[format][1](`${file}.ts`, 1));
  const part = fc.tuple(fc.oneof(real, named, noise), keyOf(SERVICES), keyOf(RUNNERS), fc.option(damage));
  const property = fc.asyncProperty(fc.array(part, { maxLength: 4 }), async (parts) => {
    const texts = parts.map(([text, service, runner, spoil]) => {
      const prefixed = text.split('\n').map(RUNNERS[runner]('a')).map(SERVICES[service]).join('\n');
      return spoil?.(prefixed) ?? prefixed;
    });
    const { diagnostics, unplaced = [] } = await parse(texts.join('\n'));
    expect(diagnostics.filter(({ file, message }) => /(?![\n\t])\p{Cc}/u.test(file + message))).toEqual([]);
    if (unplaced.length === 0) expect(diagnostics.filter(({ file }) => file.startsWith('../'))).toEqual([]);
  });
  await fc.assert(property, seeded(150));
});
