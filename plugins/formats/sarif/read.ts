import {
  type Finding,
  type FormatReading,
  type Json,
  type JsonMap,
  mapsIn,
  numberAt,
  parsing,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

type Scan = ReturnType<NonNullable<FormatReading['scans']>>[number];

interface Ruled {
  readonly result: JsonMap;
  readonly rule: Json | undefined;
  readonly code: string;
  readonly level: string;
}

const ABSOLUTE = /^([a-z][a-z\d+.-]*:|\/)/i;

const listAt = (value: Json | undefined, ...keys: string[]): JsonMap[] => mapsIn(valueAt(value, ...keys));

const unreadableReport = (message: string): Finding => ({ tool: 'command', kind: 'unreadable', message });

function itemAt(list: Json | undefined, index: Json | undefined): Json | undefined {
  return Array.isArray(list) && typeof index === 'number' ? list[index] : undefined;
}

/** A base that the run does not define, such as `%SRCROOT%`, leaves the URI relative. */
function fullUri(location: Json | undefined, run: JsonMap): string {
  let uri = textAt(location, 'uri');
  const seen = new Set(['']);
  for (let id = textAt(location, 'uriBaseId'); !seen.has(id) && !ABSOLUTE.test(uri); ) {
    seen.add(id);
    const base = valueAt(run, 'originalUriBaseIds', id);
    uri = textAt(base, 'uri').replace(/[^/]$/, '$&/') + uri;
    id = textAt(base, 'uriBaseId');
  }
  return uri;
}

function pathOf(uri: string): string {
  const path = uri.replace(/^file:(\/\/(localhost)?(?=\/))?/i, '').replace(/^\/(?=[a-z]:\/)/i, '');
  // Some tools write a path where the URI should be.
  return parsing.unlessItFails(() => decodeURIComponent(path)) ?? path;
}

function placeOf(entry: JsonMap, run: JsonMap): Partial<Finding> {
  const physical = valueAt(listAt(entry, 'locations')[0], 'physicalLocation');
  const named = valueAt(physical, 'artifactLocation') ?? entry.analysisTarget;
  const location = textAt(named, 'uri') ? named : valueAt(itemAt(run.artifacts, valueAt(named, 'index')), 'location');
  const region = valueAt(physical, 'region');
  const line = numberAt(region, 'startLine');
  const endColumn = numberAt(region, 'endColumn');
  return {
    file: pathOf(fullUri(location, run)),
    line,
    column: numberAt(region, 'startColumn'),
    ...(endColumn > 0 && { end_line: numberAt(region, 'endLine') || line, end_column: endColumn }),
  };
}

function messageOf({ message }: JsonMap, rule?: Json, component?: Json): string {
  const id = textAt(message, 'id');
  const text =
    textAt(message, 'text') ||
    textAt(rule, 'messageStrings', id, 'text') ||
    textAt(component, 'globalMessageStrings', id, 'text');
  const values = valueAt(message, 'arguments');
  // Only a template doubles its braces. Scanners quote code in a plain message as it is.
  const filled = Array.isArray(values)
    ? text.replace(/\{(\d+)\}|\{\{|\}\}/g, (place, index) =>
        index === undefined ? place.charAt(0) : textAt(itemAt(values, Number(index))) || place,
      )
    : text;
  return filled || textAt(message, 'markdown') || textAt(rule, 'shortDescription', 'text');
}

function stands(result: JsonMap): boolean {
  const suppressions = listAt(result, 'suppressions');
  const isSuppressed = suppressions.length > 0 && suppressions.every(({ status }) => !status || status === 'accepted');
  return (
    !isSuppressed && result.kind !== 'pass' && result.kind !== 'notApplicable' && result.baselineState !== 'absent'
  );
}

/** The results that stand, each with its rule. */
function ruledResults(run: JsonMap): Ruled[] {
  const driver = valueAt(run, 'tool', 'driver');
  const extensions = valueAt(run, 'tool', 'extensions');
  const rules = [...mapsIn(extensions), driver].flatMap((component) => listAt(component, 'rules'));
  const rulesById = new Map(rules.map((rule) => [rule.id, rule]));

  return listAt(run, 'results')
    .filter(stands)
    .map((result) => {
      const id = textAt(result, 'ruleId') || textAt(result, 'rule', 'id');
      const component = itemAt(extensions, valueAt(result, 'rule', 'toolComponent', 'index')) ?? driver;
      const index = result.ruleIndex ?? valueAt(result, 'rule', 'index');
      const rule = itemAt(valueAt(component, 'rules'), index) ?? rulesById.get(id);
      const usual = (result.kind ?? 'fail') === 'fail' ? textAt(rule, 'defaultConfiguration', 'level') : 'none';
      return { result, rule, code: id || textAt(rule, 'id'), level: textAt(result, 'level') || usual || 'warning' };
    });
}

function findingOf({ result, rule, code, level }: Ruled, run: JsonMap): Finding {
  return {
    tool: 'command',
    severity: level === 'none' ? 'info' : parsing.severityNamed(level),
    ...placeOf(result, run),
    code,
    message: messageOf(result, rule, valueAt(run, 'tool', 'driver')),
    suggestion: textAt(listAt(result, 'fixes')[0], 'description', 'text'),
  };
}

/** CodeQL and Semgrep write it as text, on the rule. */
function securitySeverityOf({ result, rule }: Ruled): number {
  const scores = [result, rule].map((owner) => Number(valueAt(owner, 'properties', 'security-severity')));
  return scores.find((score) => score > 0 && score <= 10) ?? 0;
}

function scanOf(run: JsonMap): Scan {
  const ruled = ruledResults(run);
  const results = ruled.map((one) => {
    const { result, rule, level } = one;
    const finding = findingOf(one, run);
    const region = valueAt(listAt(result, 'locations')[0], 'physicalLocation', 'region');
    return {
      finding,
      level,
      securitySeverity: securitySeverityOf(one),
      lastLine: numberAt(region, 'endLine') || (finding.line ?? 0),
      explanation: textAt(rule, 'fullDescription', 'text') || textAt(rule, 'shortDescription', 'text'),
      url: textAt(rule, 'helpUri'),
      related: listAt(result, 'relatedLocations').map((location) => ({
        tool: 'command',
        message: messageOf(location),
        ...placeOf({ locations: [location] }, run),
      })),
    };
  });
  return {
    scanner: textAt(run, 'tool', 'driver', 'name'),
    results,
    dismissed: listAt(run, 'results').length - ruled.length,
    failures: failuresOf(run).map(({ message }) => message),
  };
}

/** The ways in which a run says that its results are not all there are. */
function failuresOf(run: JsonMap): Finding[] {
  const invocations = listAt(run, 'invocations');
  const errors = invocations
    .flatMap((one) => [...listAt(one, 'toolConfigurationNotifications'), ...listAt(one, 'toolExecutionNotifications')])
    .filter(({ level }) => level === 'error')
    .map((notification) => ({ ...unreadableReport(messageOf(notification)), ...placeOf(notification, run) }));
  const hasFailed = !Array.isArray(run.results) || invocations.some((one) => one.executionSuccessful === false);
  return hasFailed && errors.length === 0
    ? [unreadableReport('The report says that the tool did not finish.')]
    : errors;
}

export function readSarif(output: string): FormatReading | null {
  const isLog = (document: Json): boolean => listAt(document, 'runs').some((run) => 'tool' in run);
  const { whole, isCut } = parsing.jsonReports(output, isLog);
  const runs = whole.flatMap((log) => listAt(log, 'runs'));
  const findings = runs.flatMap((run) => [...ruledResults(run).map((one) => findingOf(one, run)), ...failuresOf(run)]);
  return whole.length > 0 ? { findings, isCut, scans: () => runs.map(scanOf) } : null;
}
