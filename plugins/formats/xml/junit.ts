import type { XmlElement } from '@rgrove/parse-xml';
import { type Finding, type FormatReading, parsing, type TestResult } from '../../../sdk/index.js';
import { childrenNamed, xmlReports } from './reports.js';

/** Many runners have no `file`, and give the path as the name of the suite or class. */
const SOURCE_FILE = /\.([cm]?[jt]sx?|vue|svelte|s?css|pyi?|ipynb|rb|php|go|rs|java|kt|cs|cpp|swift|exs?|sh|bats)$/;

interface Suite {
  readonly element: XmlElement;
  readonly file: string;
  /** Its name, after those of the suites around it. */
  readonly names: readonly string[];
}

function suitesIn(root: XmlElement): Suite[] {
  const nested = (element: XmlElement, outer?: Suite): Suite => {
    const { file, filepath, name = '' } = element.attributes;
    const own = element.name === 'testsuite' ? name : '';
    const path = file || filepath || (SOURCE_FILE.test(own) ? own : outer?.file);
    return { element, file: path ?? '', names: [...(outer?.names ?? []), own] };
  };
  const suites = [nested(root)];
  // The list grows as it is walked.
  for (const suite of suites) {
    for (const child of childrenNamed(suite.element, 'testsuite', 'testsuites')) suites.push(nested(child, suite));
  }
  return suites;
}

function detailOf({ attributes: { message = '' }, text }: XmlElement): string[] {
  return (text.trimStart().startsWith(message) ? text : `${message}\n${text}`).split('\n');
}

function readCase(element: XmlElement, suite: Suite): { test: TestResult; failure?: Finding } {
  const { classname = '', name: title = '', status, line, column } = element.attributes;
  const file = element.attributes.file || (SOURCE_FILE.test(classname) ? classname : suite.file);
  const stem = file.replace(/\.\w+$/, '');
  const around = [...suite.names, classname].filter((part) => ![file, stem, title, ''].includes(part));
  const name = [...new Set(around), title].join(' > ');

  const problems = childrenNamed(element, 'failure', 'error');
  const [skipped] = childrenNamed(element, 'skipped');
  // node:test reports the failure of a test that is marked as still to do.
  if (problems.length === 0 || skipped?.attributes.type === 'todo') {
    const hasRun = !skipped && !/^(notrun|skipped|disabled)$/.test(status ?? '');
    return { test: { file, name, status: hasRun ? 'passed' : 'skipped' } };
  }
  const isUnloaded = problems[0]?.attributes.message === 'collection failure';
  const place = { file, line: Number(line) || 0, column: Number(column) || 0 };
  const detail = [...(isUnloaded ? [title] : []), ...problems.flatMap(detailOf)];
  return {
    test: { file, name, status: 'failed' },
    failure: parsing.testFailure('command', { title: isUnloaded ? null : name, ...place, detail }),
  };
}

function readReport(root: XmlElement): { tests: TestResult[]; findings: Finding[] } {
  const suites = suitesIn(root);
  const cases = suites.flatMap((suite) => childrenNamed(suite.element, 'testcase').map((one) => readCase(one, suite)));
  const outsideTests = suites.flatMap(({ element, file }) =>
    childrenNamed(element, 'failure', 'error').map((problem) =>
      parsing.testFailure('command', { title: null, file, detail: detailOf(problem) }),
    ),
  );
  const findings = [...cases.flatMap(({ failure }) => failure ?? []), ...outsideTests];
  const countsFailures = suites.some(
    ({ element: { attributes } }) => Number(attributes.failures) || Number(attributes.errors),
  );
  const listsFailures = suites.some(({ element }) =>
    [element, ...childrenNamed(element, 'testcase')].some((one) => childrenNamed(one, 'failure', 'error').length > 0),
  );
  if (countsFailures && !listsFailures) {
    findings.push({ tool: 'command', kind: 'unreadable', message: 'The report counts failures, and lists none.' });
  }
  return { tests: cases.map(({ test }) => test), findings };
}

export function readJunit(output: string): FormatReading | null {
  const { whole, isCut } = xmlReports(output, ['testsuites', 'testsuite']);
  const reports = whole.map(readReport);
  const findings = reports.flatMap((report) => report.findings);
  return whole.length > 0 ? { findings, tests: reports.flatMap(({ tests }) => tests), isCut } : null;
}
