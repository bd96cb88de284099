import { blocks, type Finding, type Parser, testFailure } from '../../../sdk/index.js';

/** A line of the short summary. With no `::`, it is about a file or folder that could not be collected. */
const SUMMARY =
  /^(?:FAILED|ERROR) (?<file>\S.*?\.py|[\w./-]+)(?:::(?<title>[^\s[]+(?:\[.*?\])?))?(?: - (?<reason>.*))?$/;
const SECTION = /^_+ (?:ERROR (?:collecting|at \w+ of) )?(?!_ )(.+?) _+$/;
const CONFTEST = /^ImportError while loading conftest '(.+)'\.$/;

function failure(file: string, title: string | null, traceback: readonly string[], reason = ''): Finding {
  const explained = traceback.filter((line) => /^E( |$)/.test(line)).map((line) => line.slice(1));
  const frames = traceback.map((line) => /^(.+?\.py):(\d+):|^E +File "(.+)", line (\d+)/.exec(line)?.filter(Boolean));
  const own = frames.findLast((frame) => frame?.[1] && (file.endsWith(frame[1]) || frame[1].endsWith(file)));
  const detail = explained.length > 0 ? explained : [reason];
  return testFailure('pytest', { title, file, line: Number(own?.[2] ?? 0), detail });
}

export const pytestParser = {
  text(lines): Finding[] {
    // Tests of one name in several files have sections of one name, in the summary's order.
    const tracebacks = new Map<string, string[][]>();
    for (const { heading, body } of blocks(lines, SECTION, /^=+ |^-+ Captured /)) {
      const name = heading[1] ?? '';
      tracebacks.set(name, [...(tracebacks.get(name) ?? []), body]);
    }
    const summarised = lines.flatMap((line) => {
      const { file, title, reason } = SUMMARY.exec(line)?.groups ?? {};
      if (!file) return [];
      const traceback = tracebacks.get(title?.replaceAll('::', '.') ?? file)?.shift();
      return traceback || file.endsWith('.py') ? failure(file, title ?? null, traceback ?? [], reason) : [];
    });
    const conftests = blocks(lines, CONFTEST, /^$/).map(({ heading, body }) => failure(heading[1] ?? '', null, body));
    return [...summarised, ...conftests];
  },
} satisfies Parser;
