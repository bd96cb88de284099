import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Transform } from 'node:stream';
import { fileURLToPath } from 'node:url';

const PRINTED_LINES = 40;

const path = process.env.FIXBOOK_TEST_REPORT;

const record = (fields) => appendFileSync(path, `${JSON.stringify(fields)}\n`);
const pathOf = (file = '') => (file.startsWith('file:') ? fileURLToPath(file) : file && resolve(file));
/** As in TAP, so that the whole name is on one line. */
const oneLine = (name) => name.replace(/[\b\f\t\n\r]/g, (character) => JSON.stringify(character).slice(1, -1));

const names = [];
const printed = new Map();
let lateErrors = [];

function report({ type, data }) {
  const file = pathOf(data?.file);
  if (type === 'test:start') names.splice(data.nesting, names.length, oneLine(data.name));
  if (type === 'test:stderr') printed.set(file, [...(printed.get(file) ?? []), data.message].slice(-PRINTED_LINES));
  if (type === 'test:diagnostic' && data.nesting === 0) {
    if (!file && /^duration_ms /.test(data.message)) record({ type: 'end' });
    else lateErrors.push(`${data.message}\n`);
  }
  if (type !== 'test:pass' && type !== 'test:fail') return;

  const title = oneLine(data.name);
  // A file that fails outside its tests, or has none, is reported as a test with the file's name.
  const isFile = data.nesting === 0 && resolve(data.name) === file;
  const isSkipped = [data.skip, data.todo].some((reason) => reason !== undefined && reason !== false);
  const status = isSkipped ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
  if (!isFile && data.details.type !== 'suite') {
    record({ type: 'test', file, name: [...names.slice(0, data.nesting), title].join(' > '), status });
  }
  const { error } = data.details;
  if (status === 'failed' && error?.failureType !== 'subtestsFailed') {
    const text = error?.cause?.message || error?.message;
    const above = isFile ? [...(printed.get(file) ?? []), ...lateErrors].join('') : '';
    record({ type: 'failure', file, title, line: data.line, column: data.column, text, above });
  }
  lateErrors = [];
}

// With --test-force-exit, Node 20 waits neither for a generator nor for a reporter's destination.
export default new Transform({
  writableObjectMode: true,
  transform(event, _, done) {
    report(event);
    done();
  },
});
