import { resolve } from 'node:path';
import { type Finding, groupBy, type Parser, parsing } from '../../../../sdk/index.js';
import { frameIn } from '../run-report.js';

const HEADING = /^ FAIL {2}(?=.*(?: > | \]$))(.*)/;
/** A project's name comes before the file: between bars, or padded with spaces when coloured. */
const PROJECT = /^(?:\|[^|]+\| | \S.*? {2})/;
const BANNER = /^ RUN {2}v\d\S* (\/.*)/;
const FRAME_OR_SOURCE = /^ ❯ |^ +\d*\|/;
const POSITION = /:\d+:\d+\)?$/;

/** What a file's path and a frame in that file both end with. */
const lastWord = (text: string): string => text.replace(POSITION, '').split(/[ /(]/).at(-1) ?? '';

/** `file > suite > test`, or `file [ file ]` for one that could not be loaded. */
function namedIn(heading: string): { file: string; title: string | null } | null {
  const label = heading.replace(PROJECT, '');
  const end = label.search(label.endsWith(' ]') ? / > | \[ / : / > /);
  if (end < 1 || label.startsWith(' ')) return null;
  return { file: label.slice(0, end), title: label.startsWith(' > ', end) ? label.slice(end + ' > '.length) : null };
}

export const vitestParser = {
  text(lines): Finding[] {
    // Paths are relative to vitest's root. With several runs in one log there is no telling whose a failure is.
    const roots = lines.flatMap((line) => BANNER.exec(line)?.[1] ?? []);
    const root = roots.length === 1 ? roots[0] : undefined;
    // Tests that fail with the same error are listed together above it, so it is cut down once for them all.
    let detail: string[] = [];
    let frames = new Map<string, string[]>();
    return parsing
      .blocks(lines, HEADING, /^⎯|^ +Test Files /)
      .reverse()
      .flatMap(({ heading, body }) => {
        const named = namedIn(heading[1] ?? '');
        if (!named) return [];
        const { file, title } = named;
        if (body.length > 0) {
          detail = parsing.keptDetail(body.filter((line) => !FRAME_OR_SOURCE.test(line)));
          frames = groupBy(
            body.filter((line) => POSITION.test(line)),
            lastWord,
          );
        }
        return parsing.testFailure('vitest', {
          title,
          file: root ? resolve(root, file) : file,
          ...frameIn(frames.get(lastWord(file)) ?? [], file),
          detail,
        });
      })
      .reverse();
  },
} satisfies Parser;
