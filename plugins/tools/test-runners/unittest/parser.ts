import { type Finding, groupBy, type Parser, parsing } from '../../../../sdk/index.js';

const HEADING = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+ \([\w.]+\))/;
const THICK_RULE = '='.repeat(70);
const THIN_RULE = '-'.repeat(70);
const FRAME = /^ {2}File "([^"]+)", line (\d+)/;
const NOT_LOADED = 'unittest.loader._FailedTest.';
const NOT_THE_PROJECTS = /^<|\/unittest\/\w+\.py$|\/importlib\/|\/fixbook_unittest\.py$/;
const PREAMBLE = /^(Traceback \(most|ImportError: Failed to import test module|During handling of|The above exception)/;

export interface Failed {
  /** The test's dotted name, or `name (where)` as unittest prints it. Empty when loading failed before it had one. */
  readonly id: string;
  readonly file?: string;
  readonly traceback: readonly string[];
}

/** From Python 3.11, the part in brackets ends with the test's own name. */
function dottedName(id: string): string {
  const [, name, where] = /^(\S+) \((.+)\)$/.exec(id) ?? [];
  if (!name || !where) return id;
  return where.endsWith(`.${name}`) ? where : `${where}.${name}`;
}

/** The lines that say what was raised: all but the frames and the source under each. */
function raisedIn(traceback: readonly string[]): string[] {
  let isInFrame = false;
  return traceback.filter((line) => {
    isInFrame = FRAME.test(line) || (isInFrame && line.startsWith('    '));
    return !isInFrame && !PREAMBLE.test(line);
  });
}

function failure(name: string, parts: readonly Failed[]): Finding {
  const traceback = parts.flatMap((part) => part.traceback);
  const frames = traceback
    .map((line) => FRAME.exec(line))
    .flatMap((frame) => (frame?.[1] && !NOT_THE_PROJECTS.test(frame[1]) ? { file: frame[1], line: frame[2] } : []));
  const modules = new Set(name.split('.').map((part) => `/${part}.py`));
  const inOwnModule = frames.find(({ file }) => modules.has(file.slice(file.lastIndexOf('/'))));
  const file = parts[0]?.file || (inOwnModule ?? frames[0])?.file || '';
  const line = Number(frames.findLast((frame) => frame.file === file)?.line ?? 0);
  const title = name === '' || name.startsWith(NOT_LOADED) ? null : name;
  return parsing.testFailure('unittest', { title, file, line, detail: raisedIn(traceback) });
}

/** A test is one failure, however many of its subtests failed. */
export function failures(failed: readonly Failed[]): Finding[] {
  return [...groupBy(failed, ({ id }) => dottedName(id))].map(([name, parts]) => failure(name, parts));
}

export const unittestParser = {
  text: (lines): Finding[] =>
    failures(
      parsing
        .blocks(lines, HEADING, /^={70}$|^Ran \d+ tests? in /)
        .filter(({ index }) => lines[index - 1] === THICK_RULE)
        .map(({ heading, body }) => ({
          id: heading[1] ?? '',
          // The first line of its docstring comes before the rule.
          traceback: body.slice(body.indexOf(THIN_RULE) + 1).filter((line) => line !== THIN_RULE),
        })),
    ),
} satisfies Parser;
