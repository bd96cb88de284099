// For caches, whose readers trust what they are given: V8 crashes on damaged bytecode.
import { unlessItFails } from '../errors/unless-it-fails.js';
import { digestOf } from './digest.js';

// This runs before the bundle does, where an `import` would load all of the module.
const { readFileSync } = process.getBuiltinModule('node:fs');

const DIGEST_LENGTH = 40;

export function withChecksum(content: Buffer): Buffer {
  return Buffer.concat([content, Buffer.from(digestOf(content))]);
}

/** What `withChecksum` was given, or nothing when the file is missing or damaged. */
export function readIfIntact(file: string): Buffer | undefined {
  const bytes = unlessItFails(() => readFileSync(file));
  const content = bytes?.subarray(0, -DIGEST_LENGTH);
  return content && digestOf(content) === bytes?.toString('latin1', content.length) ? content : undefined;
}
