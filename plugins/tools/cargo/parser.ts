import { type Finding, mapsIn, type Parser, parsing } from '../../../sdk/index.js';
import { findingIn, kindOf } from './diagnostics.js';

const HEADING = /(?<level>error|warning)(?:\[(?<code>E\d+|internal)\])?: (?<message>.*)/.source;
const FULL = new RegExp(`^${HEADING}`);
const SHORT = new RegExp(`^(?<file>[^\\s:][^:]*\\.rs):(?<line>\\d+):(?<column>\\d+): ${HEADING}`);
const ARROW = /^ *--> (?<file>[^:]+):(?<line>\d+):(?<column>\d+)$/;
const RUST_FILE = /(\.rs|(^|\/)(Cargo|\.?clippy)\.toml)$/;
/** Source that is quoted has its line's number before the bar. */
const LABEL = /^ +\| [ |_-]*\^[\^-]* (?!help: )([^\s|^-].*)/;

/** Errors as rustc draws them, which cargo and rustfmt do too. */
export function drawnErrors(tool: string, lines: readonly string[]): Finding[] {
  return parsing.blocks(lines, FULL, /^$/).flatMap(({ heading, body }) => {
    const place = parsing.placeIn(parsing.firstLineMatching(body, ARROW));
    if (!RUST_FILE.test(place.file)) return [];
    return findingFrom(tool, heading, place, lintIn(body), parsing.firstLineMatching(body, LABEL)?.[1]);
  });
}

function findingFrom(
  tool: string,
  { groups: { level, code, message = '' } = {} }: RegExpExecArray,
  place: { file: string },
  lint = '',
  label = '',
): Finding {
  const kind = level === 'error' ? kindOf(place.file, code ?? lint, message) : 'finding';
  const whole = label ? `${message}\n${label}` : message;
  return { tool, kind, severity: parsing.severityNamed(level), ...place, code: code ?? lint, message: whole };
}

/** Clippy links to each lint. rustc names one only the first time that it fires. */
function lintIn(body: readonly string[]): string {
  const linked = parsing.firstLineMatching(body, /^ += help: for further information visit \S+index\.html#(\w+)/)?.[1];
  if (linked) return `clippy::${linked}`;
  const named = parsing.firstLineMatching(
    body,
    /^ += note: (?:requested on the command line with )?`(?:#\[\w+\(|-[DWF] )([\w:-]+)/,
  );
  return named?.[1]?.replaceAll('-', '_') ?? '';
}

/** What a failed test printed is that test's, though it be the errors of a doctest. */
function outsideTests(lines: readonly string[]): string[] {
  let isInTest = false;
  return lines.filter((line) => {
    isInTest = /^---- .+ stdout ----$/.test(line) || (isInTest && !/^(failures:$|test result: )/.test(line));
    return !isInTest;
  });
}

/** A log does not say which subcommand printed a finding, so clippy's lints go to clippy and the rest to rustc. */
export function compilerParser(tool: string, isClippy: boolean): Parser {
  const isOwn = ({ code = '' }: Finding): boolean => code.startsWith('clippy::') === isClippy;
  return {
    text(all) {
      const lines = outsideTests(all);
      const short = lines.flatMap((line) => {
        const match = SHORT.exec(line);
        return match ? findingFrom(tool, match, parsing.placeIn(match)) : [];
      });
      return parsing.withoutRepeats([...drawnErrors(tool, lines), ...short]).filter(isOwn);
    },
    json: (document) =>
      mapsIn(document)
        .flatMap((record) => findingIn(tool, record) ?? [])
        .filter(isOwn),
  };
}
