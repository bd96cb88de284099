#!/usr/bin/env node
// A scripted agent, which finishes the notes in the files that its prompt names.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const named = new Set(readFileSync(0, 'utf8').match(/\w+\.txt/g));
for (const file of [...named].filter(existsSync))
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('TODO', 'Done'));
console.log(JSON.stringify({ type: 'text', text: 'Finished the notes.' }));
console.log(JSON.stringify({ type: 'done' }));
