export { Problems } from '../../engine/errors/problem.js';
export { readSourceFile, readSourceText } from '../../engine/playbook/shelf.js';
export { validateLocated, violationsOf } from '../../engine/schema/validate.js';
export { decodeText } from '../../engine/source/decode-text.js';
export { child, itemsOf, keySpanOf, type Located, locatedText, toJson } from '../../engine/source/located.js';
export { readYaml } from '../../engine/source/read-yaml.js';
export { brokenFile } from '../../workspace/files/broken-file.js';
export { dataHome } from '../../workspace/files/data-home.js';
export { entryAt } from '../../workspace/files/entry-at.js';
export { splitFrontmatter } from '../../workspace/files/frontmatter.js';
export { isAmong, isWithin, withContents } from '../../workspace/files/globs.js';
export { formatJson, parseJson } from '../../workspace/files/json-format.js';
export {
  contains,
  followLinks,
  isFile,
  pathInside,
  projectPath,
  removablePathInside,
  writablePathInside,
} from '../../workspace/files/path-guard.js';
export { isProtected, protectedPathsField, refuseProtected } from '../../workspace/files/protected-paths.js';
export { replaceFile } from '../../workspace/files/replace-file.js';
export {
  inStyleOf,
  LARGEST_TEXT,
  normalText,
  notAFile,
  readTextFile,
  type TextFile,
  withLineEndsOf,
} from '../../workspace/files/text-file.js';
export { formatYaml, parseYaml, YAML_LAYOUT } from '../../workspace/files/yaml-format.js';
