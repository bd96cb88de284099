// Jest's JSON report passes through the project's `testResultsProcessor`, and is lost whole if a test ends the process.
const { appendFileSync } = require('node:fs');

const path = process.env.FIXBOOK_TEST_REPORT;
delete process.env.FIXBOOK_TEST_REPORT;

const record = (fields) => appendFileSync(path, `${JSON.stringify(fields)}\n`);

module.exports = class Reporter {
  onTestResult(_, { testFilePath: file, testResults, testExecError, failureMessage, displayName }) {
    for (const { ancestorTitles, title: own, status, failureMessages } of testResults) {
      const title = [...ancestorTitles, own].join(' › ');
      record({ type: 'test', file, name: displayName ? `[${displayName.name}] ${title}` : title, status });
      if (status !== 'failed') continue;
      const text = failureMessages.map((message) => message.replace(/^Error: /, '')).join('\n');
      record({ type: 'failure', file, title, text });
    }
    if (testExecError) {
      const text = (failureMessage ?? testExecError.message).replace(/^[\s\S]*?Test suite failed to run.*/, '');
      record({ type: 'failure', file, title: null, text });
    }
  }

  onRunComplete(_, { testResults, numTotalTestSuites }) {
    if (testResults.length >= numTotalTestSuites) record({ type: 'end' });
  }
};
