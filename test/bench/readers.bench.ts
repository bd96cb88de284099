// Ten times the input for each reader of output, logs and commands. `READER=turbo` runs those that match.
import { readLog } from '../../plugins/check/logs/read-log.js';
import { readWhole } from '../../plugins/check/measure/read-whole.js';
import { discover } from '../../plugins/check/plan/discover/index.js';
import { jobsFor } from '../../plugins/check/plan/jobs-for.js';
import { BUILT_IN_FORMATS } from '../../plugins/formats/index.js';
import { BUILT_IN_TOOLS as tools } from '../../plugins/tools/index.js';
import { readOutput } from '../../sdk/parsing/read-output.js';
import type { Tool } from '../../sdk/tool.js';
import { unlessRefused } from '../plugins/check/readers/damage.js';
import { RULES } from '../plugins/check/readers/plan-rules.js';
import { RECORDINGS, replay, resultOf } from '../plugins/check/readers/recording.js';
import { atMost, median, type Row, scratch } from './measuring.js';
import {
  copiesOf,
  grown,
  LOG_SHAPES,
  outputShapes,
  PROJECT_SHAPES,
  REPORTS,
  SHELL_SHAPES,
  type Shapes,
  workspace,
} from './reader-inputs.js';

const MOST_TIMES = 12;
const ROUNDS = 11;
/** A shorter sample would be mostly noise. */
const SAMPLE_MS = 15;
/** For one shape, after three rounds, so that a reader that is far too slow still gets its figure. */
const PATIENCE_MS = 10_000;

type Reading = () => unknown;
/** For each shape, what prepares its input at a scale and gives the reading to time. */
type Reader = Shapes<Reading>;

function reader<Input>(shapes: Shapes<Input>, prepare: (input: Input) => Reading): Reader {
  return Object.fromEntries(Object.entries(shapes).map(([name, make]) => [name, (scale) => prepare(make(scale))]));
}

/** CPU time, so that other work on the machine matters less. */
async function millisecondsFor(read: Reading, repeats: number): Promise<number> {
  const start = process.cpuUsage();
  for (let done = 0; done < repeats; done += 1) await read();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / repeats;
}

/** Both sizes read as much in a round, so that each pays its share of garbage collection. */
async function ratioOf(small: Reading, large: Reading): Promise<number> {
  const deadline = performance.now() + PATIENCE_MS;
  await millisecondsFor(small, 10);
  const repeats = Math.ceil(SAMPLE_MS / Math.max(await millisecondsFor(large, 1), 0.1));
  const ratios: number[] = [];
  while (ratios.length < 3 || (ratios.length < ROUNDS && performance.now() < deadline))
    ratios.push((await millisecondsFor(large, repeats)) / (await millisecondsFor(small, 10 * repeats)));
  return median(ratios);
}

/** `Tool.measure`, with the recording of its last program made larger. */
function reportReader(tool: Tool): Reader {
  const { findings: calls } = RECORDINGS[tool.name];
  const last = calls[calls.length - 1];
  const copies = copiesOf([last.stdout, last.stderr, ...Object.values(last.files)].join(''));
  const shapes: Shapes<(text: string) => string> = {
    'real output': (scale) => (text) => grown(text, copies * scale),
    ...Object.fromEntries(
      Object.keys(outputShapes(''))
        .slice(1)
        .map((name) => [name, (scale: number) => (text: string) => text && outputShapes(text)[name](scale)]),
    ),
  };
  const [root, folder] = [scratch({ 'tsconfig.json': '{}', 'a.go': '' }), scratch()];
  return reader(shapes, (enlarge) => {
    const files = Object.fromEntries(Object.entries(last.files).map(([name, text]) => [name, enlarge(text)]));
    const played = calls.with(-1, { ...last, stdout: enlarge(last.stdout), stderr: enlarge(last.stderr), files });
    return () => unlessRefused(() => replay(tool, played, root, folder));
  });
}

function readers(): [string, Reader][] {
  const root = scratch({ ...workspace(5, 'eslint .'), 'src/f0.ts': '' });
  const known = { root, tools, formats: BUILT_IN_FORMATS, config: {} };
  const [job] = jobsFor(['./verify'], known);
  const parsers = tools.flatMap(({ name, parser }): [string, Reader][] =>
    parser
      ? [[`${name}'s parser`, reader(outputShapes(RECORDINGS[name].log), (text) => () => readOutput(text, [parser]))]]
      : [],
  );
  const formats = Object.entries(REPORTS).map(([name, report]): [string, Reader] => {
    const shapes = {
      ...outputShapes(report(0.02)),
      'one large report': report,
      'many reports that are cut': (scale: number) => `${report(0.01).slice(0, -2)}\n`.repeat(100 * scale),
    };
    return [name, reader(shapes, (text) => () => known.formats.find((one) => one.name === name)?.read?.(text))];
  });
  const projects = Object.entries(PROJECT_SHAPES).map(([name, shapes]): [string, Reader] => [
    name,
    reader(shapes, (files) => {
      const project = { ...known, root: scratch(files) };
      return () => discover(project, RULES);
    }),
  ]);
  return [
    ...parsers,
    ...tools.map((tool): [string, Reader] => [`${tool.name}'s report`, reportReader(tool)]),
    ...formats,
    ['logs', reader(LOG_SHAPES, (text) => () => readLog(text, root, tools))],
    [
      'a command that ran whole',
      reader(LOG_SHAPES, (text) => () => unlessRefused(() => readWhole(resultOf(1, text), job, root, known, []))),
    ],
    ['shell text', reader(SHELL_SHAPES, (text) => () => jobsFor([text], known))],
    ...projects,
  ];
}

/** For each reader, the shape that grows fastest, and any other that misses the target. */
export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  const wanted = new RegExp(process.env.READER ?? '');
  for (const [name, shapes] of readers()) {
    const all: Row[] = [];
    for (const [shape, at] of Object.entries(shapes).filter(([shape]) => wanted.test(`${name}, on ${shape}`)))
      all.push(atMost(`${name}, on ${shape}`, await ratioOf(at(1), at(10)), 'times', MOST_TIMES));
    rows.push(...all.sort((a, b) => b.value - a.value).filter(({ met }, index) => index === 0 || !met));
  }
  return rows;
}
