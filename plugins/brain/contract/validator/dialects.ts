import '@hyperjump/json-schema/draft-04';
import '@hyperjump/json-schema/draft-06';
import '@hyperjump/json-schema/draft-07';
import '@hyperjump/json-schema/draft-2019-09';
import { setShouldValidateSchema } from '@hyperjump/json-schema/draft-2020-12';
import { defineVocabulary, loadDialect } from '@hyperjump/json-schema/experimental';
import { KEYWORD, replaceKeywords } from './keywords.js';

const OLD = ['04', '06', '07'].map((draft) => `http://json-schema.org/draft-${draft}/schema`);
const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
export const LATEST = 'https://json-schema.org/draft/2020-12/schema';
const SHARED = ['core', 'applicator', 'validation', 'meta-data', 'content'];
const VOCABULARIES = {
  [DRAFT_2019]: [...SHARED, 'format'],
  [LATEST]: [...SHARED, 'format-annotation', 'unevaluated'],
};

/** In these drafts, what stands beside a `$ref` does not count. */
export const isOld = (dialect: string): boolean => OLD.includes(dialect);
export const isDraft4 = (dialect: string): boolean => dialect === OLD[0];

/** The draft that a `$schema` names, however it is spelled. */
export function dialectNamed(uri: string): string | undefined {
  if (/\/\/(json-schema\.org\/schema#?$|spec\.openapis\.org\/oas\/3\.\d\/dialect\/)/.test(uri)) return LATEST;
  const draft = /\/\/json-schema\.org\/draft[-/](0[467]|\d{4}-\d\d)(\/schema(\.json)?)?\/?#?$/.exec(uri)?.[1];
  return [...OLD, DRAFT_2019, LATEST].find((known) => draft && known.endsWith(`${draft}/schema`));
}

// A fault in one part of a contract must not spoil another, so each is checked when it is used.
setShouldValidateSchema(false);
replaceKeywords();

// The library's old `$ref` hides the `definitions` beside it, and follows a circle for ever.
defineVocabulary('fixbook:old', { $ref: `${KEYWORD}ref` });
for (const draft of OLD) loadDialect(draft, { [draft]: true, 'fixbook:old': true }, true);

// The later drafts split `dependencies` in two, and advise keeping it.
defineVocabulary('fixbook:new', { dependencies: `${KEYWORD}draft-04/dependencies` });
for (const [draft, names] of Object.entries(VOCABULARIES)) {
  const vocabularies = [...names.map((name) => draft.replace(/schema$/, `vocab/${name}`)), 'fixbook:new'];
  loadDialect(draft, Object.fromEntries(vocabularies.map((uri) => [uri, true])), true);
}
