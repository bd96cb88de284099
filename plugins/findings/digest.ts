import { hash } from 'node:crypto';
import { documents, type Json } from '../../sdk/index.js';

/** Hex digits that stand for a value, whatever the order of its keys. Files of findings hold them, so they must not change. */
export const digestOf = (value: Json, length = 12): string =>
  hash('sha1', documents.identityOf(value)).slice(0, length);
