// This runs before the bundle does, where an `import` would load all of the module.
const { createHash } = process.getBuiltinModule('node:crypto');

/** Names content, so that what was worked out from it is never found for other content. */
export function digestOf(content: string | Uint8Array): string {
  return createHash('sha1').update(content).digest('hex');
}
