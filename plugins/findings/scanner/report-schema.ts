import { flag, outputOf, type Shape, text, texts } from '../../../sdk/index.js';

const line = (description: string) => ({ type: 'integer', description }) as const;

const resultSchema = outputOf({
  scanner: text('The first word of its name, in lower case: `codeql`, `semgrep`, `ruff`.'),
  rule: text("The rule's id."),
  level: text('`error`, `warning`, `note` or `none`.'),
  security_severity: { type: 'number', description: 'Up to 10, or 0 when there is none.' },
  message: text('With its arguments filled in.'),
  suggestion: text("The scanner's description of a fix, or empty."),
  explanation: text('What the rule is about, or empty.'),
  url: text("The rule's page, or empty."),
  path: text('Relative to the project, if it is in it.'),
  exists: flag('Whether that is a file of the project.'),
  line_start: line('From 1, or 0 when there is none.'),
  line_end: line('Never before `line_start`.'),
  also_at: { type: 'array', items: { type: 'integer' }, description: 'Other lines with the same fingerprint.' },
  related: texts('Other places that bear on it, as `path:line: words`.'),
  fingerprint: text('Unchanged when lines move.'),
  sighting: text('Stands for all that the report says of this file, whatever becomes of the file.'),
});

export const reportSchema = outputOf({
  name: text("The report's file name, without its folder."),
  scanners: texts('Those that it is from.'),
  results: { type: 'array', items: resultSchema, description: 'Those that stand.' },
  dismissed: line('How many more are suppressed, have passed or are gone.'),
  failures: texts('What it says of a scan that did not finish.'),
});

export type Result = Shape<typeof resultSchema>;
export type Report = Shape<typeof reportSchema>;
