// `npm run bench -- contracts CLONE` gives each test of a clone of json-schema-org/JSON-Schema-Test-Suite to
// `contract.compare`, as a contract and a payload. With DETAILS=1 it names each test that does not get the suite's verdict.
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import glob from 'fast-glob';
import { compare } from '../../plugins/brain/contract/compare.js';
import { FixbookError, isMap, type Json } from '../../sdk/index.js';
import type { Row } from './measuring.js';

interface Group {
  readonly description: string;
  readonly schema: Json;
  readonly tests: readonly { description: string; data: Json; valid: boolean }[];
}

type Result = 'right' | 'refused' | 'format asserted' | 'wrong';

const DRAFTS = {
  draft4: 'http://json-schema.org/draft-04/schema#',
  draft6: 'http://json-schema.org/draft-06/schema#',
  draft7: 'http://json-schema.org/draft-07/schema#',
  'draft2019-09': 'https://json-schema.org/draft/2019-09/schema',
  'draft2020-12': 'https://json-schema.org/draft/2020-12/schema',
};
const SETS = { required: '*.json', optional: 'optional/*.json', 'optional formats': 'optional/format/*.json' };

async function judge(brain: string, text: string, test: Group['tests'][number]): Promise<[Result, string]> {
  try {
    const { payloads } = await compare({ brain, path: 'c.json', text, payloads: [{ name: 'a', observed: test.data }] });
    if (payloads[0]?.conforms === test.valid) return ['right', ''];
    // The two latest drafts make `format` a remark unless the user asks for more. A contract does ask.
    return [/only an annotation by default/.test(test.description) ? 'format asserted' : 'wrong', ''];
  } catch (error) {
    if (error instanceof FixbookError) return ['refused', error.message];
    throw error;
  }
}

export async function* run([clone]: readonly string[]): AsyncGenerator<Row> {
  if (!clone) return console.log('  Skipped: it needs the path of a clone of JSON-Schema-Test-Suite.');
  const brain = mkdtempSync(join(tmpdir(), 'brain-'));
  for (const [set, pattern] of Object.entries(SETS))
    for (const [draft, $schema] of Object.entries(DRAFTS)) {
      const folder = join(clone, 'tests', draft);
      const files = glob.sync(pattern, { cwd: folder }).sort();
      if (files.length === 0) throw new Error(`${folder} has no ${pattern}. Give a clone of JSON-Schema-Test-Suite.`);
      const counts: Record<Result, number> = { right: 0, refused: 0, 'format asserted': 0, wrong: 0 };
      for (const file of files)
        for (const { description, schema, tests } of JSON.parse(readFileSync(join(folder, file), 'utf8')) as Group[])
          for (const test of tests) {
            // The suite tells the older drafts by their folder, and a contract by its `$schema`.
            const text = JSON.stringify(isMap(schema) ? { $schema, ...schema } : schema);
            const [result, message] = await judge(brain, text, test);
            counts[result] += 1;
            if (process.env.DETAILS && result !== 'right')
              console.log(`    ${result}: ${draft}/${file}: ${description}: ${test.description}. ${message}`);
          }
      const { wrong, ...others } = counts;
      const rest = Object.entries(others).map(([result, count]) => `${count} ${result}`);
      const row = { measure: `${draft}, ${set}`, value: wrong, unit: `wrong, ${rest.join(', ')}` };
      yield set === 'required' ? { ...row, target: '0 wrong', met: wrong === 0 } : row;
    }
}
