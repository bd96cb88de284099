#!/usr/bin/env node
// A checker that finds the notes left in text files.
import { readdirSync, readFileSync } from 'node:fs';

const files = readdirSync('.').filter((file) => file.endsWith('.txt'));
for (const file of files) {
  for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
    if (!line.startsWith('TODO')) continue;
    console.log(`${file}:${index + 1}: A note is left.`);
    process.exitCode = 1;
  }
}
console.log(`Checked ${files.length} files.`);
