// Text for messages and prompts.
export { endOf, fitText, nameSome, preview, startOf } from '../engine/data/cut-text.js';
export { typeName } from '../engine/data/json.js';
export { closest, suggest } from '../engine/errors/suggest.js';
export { asText, slug, truncate } from '../engine/expressions/text-functions.js';
