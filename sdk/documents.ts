// What people write in JSON, YAML and Markdown. A mistake is an error with its line and column.
export { brokenFile } from '../engine/errors/broken-file.js';
export { toJson as printableJson, urlPath } from '../engine/expressions/documents.js';
export { identityOf } from '../engine/expressions/functions.js';
export { violationsOf } from '../engine/schema/validate.js';
export { decodeText } from '../engine/source/read-text.js';
export { parseJson } from '../workspace/files/json-format.js';
export { formatYaml, parseYaml } from '../workspace/files/yaml-format.js';
export { type MarkdownBlock, type Prose, readMarkdown, splitFrontmatter } from './markdown.js';
export { YamlValue } from './yaml-value.js';
