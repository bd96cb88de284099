// Files anywhere, with no guard: a plugin's own records, or a path that `context.files` has resolved.

export { systemCode } from '../engine/errors/fixbook-error.js';
export { packagePath } from '../engine/package-path.js';
export { readText } from '../engine/source/read-text.js';
export { dataHome } from '../workspace/files/data-home.js';
export { entryAt } from '../workspace/files/entry-at.js';
export { contains, followLinks, isFile } from '../workspace/files/path-guard.js';
export { replaceFile } from '../workspace/files/replace-file.js';
