import { type Finding, type Package, parsing, type Tool } from '../../../sdk/index.js';
import { parseOutput } from '../parsers/parse-output.js';
import { plainFindings } from '../parsers/plain.js';
import { packagesOf } from '../plan/packages.js';
import { placeFinder } from './places.js';
import { streamsIn } from './streams.js';

/** A crash quotes its line of source, which may hold anything. */
const LOOKS_LIKE_A_PATH = /^[^\s"'`()]+$/;

export interface LogEntry {
  /** With its path as it was printed. */
  readonly finding: Finding;
  /** The project's files that it may be about, likeliest first. */
  readonly places: readonly string[];
  /** A tool's own format or the word `error` says what it is. Else it is only a line that starts with a place. */
  readonly isCertain: boolean;
  /** It is in no tool's own format. */
  readonly isPlain: boolean;
}

export interface Log {
  readonly entries: readonly LogEntry[];
  /** Without the prefixes. */
  readonly text: string;
}

/** Reads the findings in the output of any commands. `folder` is where they were started, if that is known. */
export function readLog(
  log: string,
  root: string,
  tools: readonly Tool[],
  folder?: string,
  packages: readonly Package[] = packagesOf(root),
): Log {
  const placesOf = placeFinder(root, packages);
  const streams = streamsIn(log, root, packages);
  const entries = streams.flatMap(({ lines, folder: printedIn = folder }): LogEntry[] => {
    const entryOf = (finding: Finding, isCertain: boolean, isPlain = false): LogEntry => ({
      finding,
      places: finding.file ? placesOf(finding.file, printedIn) : [],
      isCertain,
      isPlain,
    });
    const parsed = parseOutput(lines.join('\n'), tools);
    // Docker prints a failed step twice. Twins in a JSON list are meant.
    const findings = parsed.documents.length > 0 ? parsed.findings : parsing.withoutRepeats(parsed.findings);
    const taken = new Set(findings.map(({ file, line }) => `${file}:${line}`));
    // A failing test's trace is full of places.
    const hasTraces = findings.some(({ kind }) => kind === 'test' || kind === 'collection');
    const plain = plainFindings([...new Set(lines)])
      .filter(({ file, line, saysError }) => !taken.has(`${file}:${line}`) && (saysError || !hasTraces))
      .map(({ saysError, ...finding }) => entryOf(finding, saysError, true))
      .filter(
        ({ finding, places, isCertain }) =>
          places.length > 0 || (isCertain && LOOKS_LIKE_A_PATH.test(finding.file ?? '')),
      );
    return [...findings.map((finding) => entryOf(finding, true)), ...plain];
  });
  return { entries, text: streams.map(({ lines }) => lines.join('\n')).join('\n') };
}

/** The findings at the places that are chosen for each. One with no place keeps its path as it was printed. */
export function findingsAt(entries: readonly LogEntry[], choose: (entry: LogEntry) => readonly string[]): Finding[] {
  return entries.flatMap((entry) => {
    const files = choose(entry);
    return files.length > 0 ? files.map((file) => ({ ...entry.finding, file })) : entry.finding;
  });
}
