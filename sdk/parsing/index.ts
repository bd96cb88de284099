export { unlessItFails } from '../../engine/errors/unless-it-fails.js';
export { severityNamed, withoutRepeats } from '../finding.js';
export { jsonReports, splitJson } from './json-documents.js';
export { blocks, firstLineMatching, placeIn } from './parser.js';
export { LONGEST_LINE, readJsonOutput as readJson, readOutput as read } from './read-output.js';
export { keptDetail, testFailure } from './test-failure.js';
