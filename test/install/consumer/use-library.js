import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { runPlaybook } from 'fixbook';

for (const name of ['playbook', 'scenario', 'config']) {
  const file = new URL(import.meta.resolve(`fixbook/schemas/${name}.schema.json`));
  assert.match(JSON.parse(readFileSync(file, 'utf8')).$schema, /json-schema/);
}
console.log((await runPlaybook('greet', { inputs: { name: 'library' } })).message);
