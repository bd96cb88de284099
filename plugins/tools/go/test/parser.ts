import { type Finding, type Parser, parsing, textAt } from '../../../../sdk/index.js';

/** With -v, it says whose lines follow. */
const SWITCH = /^=== (RUN|CONT|NAME|PAUSE) +(\S*)/;
/** Without -v, a test's lines follow this. */
const VERDICT = /^( *)--- (FAIL|PASS|SKIP): (\S+) \(\d/;
const END_OF_PACKAGE = /^(PASS$|FAIL$|FAIL\s|ok\s|exit status \d)/;
/** What a failed example, or a test that panics, prints after its verdict. */
const AFTERWORD = /^(panic: |got:$)/;

export const isFraming = (line: string): boolean => SWITCH.test(line) || VERDICT.test(line);

/** One finding for each failed top-level test, with the logs of its failed subtests. */
function failures(lines: readonly string[]): Finding[] {
  const failed: { title: string; logs: string[][] }[] = [];
  const logs = new Map<string, string[]>();
  let log: string[] | undefined;
  let indent = 0;
  let takesAll = false;
  const turnTo = (name: string, depth: number): string[] => {
    const own = logs.get(name) ?? [];
    logs.set(name, own);
    indent = depth;
    takesAll = false;
    return own;
  };
  for (const line of lines) {
    const [, event, running = ''] = SWITCH.exec(line) ?? [];
    const [, margin = '', verdict, name = ''] = VERDICT.exec(line) ?? [];
    if (event) log = turnTo(running, 0);
    else if (verdict) {
      log = turnTo(name, margin.length);
      logs.delete(name);
      if (verdict === 'FAIL' && margin === '') failed.push({ title: name, logs: [log] });
      else if (verdict === 'FAIL') failed.at(-1)?.logs.push(log);
    } else if (END_OF_PACKAGE.test(line)) log = undefined;
    else {
      takesAll ||= AFTERWORD.test(line);
      if (takesAll) log?.push(line);
      else if (/^\s/.test(line)) log?.push(line.slice(Math.min(indent, Math.max(line.search(/\S/), 0))));
    }
  }
  // Go names the file without its folder, so the place stays in the message alone.
  return failed.map(({ title, logs }) => parsing.testFailure('go-test', { title, file: '', detail: logs.flat() }));
}

export const goTestParser = {
  text: failures,
  // Under -json each event is a document of its own, so a failure comes without its log.
  json(event): Finding[] {
    const title = textAt(event, 'Test');
    const isFailure = textAt(event, 'Action') === 'fail' && title !== '' && !title.includes('/');
    return isFailure ? [parsing.testFailure('go-test', { title, file: '', detail: [] })] : [];
  },
} satisfies Parser;
