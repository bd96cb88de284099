// People and models write these files, so a field may be a text, a list or nothing.
import type { Json } from '../../sdk/index.js';

export function asProse(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(asProse).join('\n');
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value.replaceAll('\r\n', '\n').trim() : JSON.stringify(value);
}

export const asLine = (value: Json | undefined): string => asProse(value).replace(/\s*\n\s*/g, ' ');

export const asList = (value: Json | undefined): string[] => [value].flat().map(asProse).filter(Boolean);

/** A comma between globs, and not one inside `{a,b}`. */
const BETWEEN_GLOBS = /,(?![^{]*\})/;

/** Globs from a list or from comma-separated text. A plain path stands for what is under it too. */
export function asGlobs(value: Json | undefined): string[] {
  return (typeof value === 'string' ? value.split(BETWEEN_GLOBS) : asList(value))
    .map((glob) => glob.trim().replace(/^(!?)\.?\//, '$1'))
    .filter(Boolean)
    .flatMap((glob) => {
      if (glob.endsWith('/')) return `${glob}**`;
      return glob.includes('*') ? glob : [glob, `${glob}/**`];
    });
}
