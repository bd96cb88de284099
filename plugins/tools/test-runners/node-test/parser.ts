import { basename } from 'node:path';
import { type Finding, type Parser, parsing } from '../../../../sdk/index.js';

const SPEC_PLACE = /^test at (?<file>.+):(?<line>\d+):(?<column>\d+)$/;
const SPEC_TITLE = /^✖ (.*?)(?: \([\d.]+ms\))?$/;
const TAP_TITLE = /^ *not ok \d+ - (.*)/;
const TAP_PLACE = /^ *location: ['"`](?<file>.+):(?<line>\d+):(?<column>\d+)['"`]$/;
const THROWN = /^(?:# )?(\w*Error\b.*)/;
/** How far above a file's failure the error that stopped it may be printed. */
const CRASH_REPORT_LINES = 40;

type Place = ReturnType<typeof parsing.placeIn>;

/** A file that could not be loaded is reported as a test with the file's name, under what it printed as it died. */
export function failure(
  title: string,
  place: Place,
  detail: readonly string[],
  printedAbove: readonly string[],
): Finding {
  if (place.line > 1 || !title.endsWith(basename(place.file)))
    return parsing.testFailure('node:test', { title, ...place, detail });
  const thrown = parsing.firstLineMatching(printedAbove.toReversed(), THROWN)?.[1];
  return parsing.testFailure('node:test', { title: null, ...place, detail: thrown ? [thrown] : detail });
}

function above(lines: readonly string[], index: number): string[] {
  return lines.slice(Math.max(0, index - CRASH_REPORT_LINES), index);
}

function spec(lines: readonly string[]): Finding[] {
  const firstSeen = new Map(
    lines.flatMap((line, index) => (line[0] === '✖' ? [[line, index] as const] : [])).reverse(),
  );
  return parsing.blocks(lines, SPEC_PLACE, /^[^\s✖]/).flatMap(({ heading, body: [titleLine = '', ...rest] }) => {
    const title = SPEC_TITLE.exec(titleLine)?.[1];
    if (title === undefined || /ms\) # /.test(titleLine)) return [];
    const stack = rest.findIndex((line) => /^\s+at /.test(line));
    const detail = stack < 0 ? rest : rest.slice(0, stack);
    return failure(title, parsing.placeIn(heading), detail, above(lines, firstSeen.get(titleLine) ?? 0));
  });
}

function tap(lines: readonly string[]): Finding[] {
  return parsing
    .blocks(lines, TAP_TITLE, /^ *(ok \d|# Subtest|1\.\.\d)/)
    .flatMap(({ heading: [, title = ''], body, index }) => {
      const cause = parsing.firstLineMatching(body, /^ *failureType: '(\w+)'/)?.[1];
      if (!cause || cause === 'subtestsFailed' || / # (TODO|SKIP)/.test(title)) return [];
      const detail = parsing
        .blocks(body, /^ *error: (?:\|-|(.*))/, /^ *(code|stack): /)
        .flatMap(({ heading, body: rest }) => (heading[1] ? [heading[1].replace(/^(['"`])(.*)\1$/, '$2')] : rest));
      const place = parsing.placeIn(parsing.firstLineMatching(body, TAP_PLACE));
      return failure(title.replace(/\\([#\\])/g, '$1'), place, detail, above(lines, index));
    });
}

export const nodeTestParser = { text: (lines): Finding[] => [...spec(lines), ...tap(lines)] } satisfies Parser;
