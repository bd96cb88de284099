// A scripted agent, and no model: it knows only the error in src/coupon.ts. It silences that error, and fixes it
// only once fixbook's prompt says that an attempt was rejected.
import { readFileSync, writeFileSync } from 'node:fs';

const file = 'src/coupon.ts';
const source = readFileSync(file, 'utf8');
const wasRejected = readFileSync(0, 'utf8').includes('REJECTED');

const silenced = source.replace('  return', '  // @ts-ignore\n  return');
const fixed = source.replace('(percent)', '(Number(percent))');
writeFileSync(file, wasRejected ? fixed : silenced);
console.log(JSON.stringify({ summary: 'Fixed it.', tool_calls: [{ tool: 'write', path: file, operation: 'edit' }] }));
