import { stripVTControlCharacters } from 'node:util';
import { type Json, wording } from '../../../sdk/index.js';
import type { SearchReport } from '../search-report.js';

const TITLE_LENGTH = 200;
const EXCERPT_LENGTH = 1200;
const LINK = /^https?:\/\/[!-~]{1,500}$/;

export type Result = SearchReport['results'][number];

/** A result of bounded, visible text, or none if there is no link to it. */
export function resultOf(source: Result['source'], title: string, url: Json | undefined, text: string): Result[] {
  if (typeof url !== 'string' || !LINK.test(url)) return [];
  const oneLine = bounded(title.replace(/\s+/g, ' '), TITLE_LENGTH);
  return [{ source, title: oneLine, url, excerpt: bounded(text, EXCERPT_LENGTH) }];
}

function bounded(text: string, length: number): string {
  const visible = stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, '');
  return wording.truncate(visible.replace(/\n{3,}/g, '\n\n').trim(), length);
}
