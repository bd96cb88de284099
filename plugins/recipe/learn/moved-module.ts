// A module that has moved is one edit, though each file spells the way to it from its own folder.
import type { JsonMap } from '../../../sdk/index.js';
import type { RecipeRule } from '../recipe-schema.js';
import { isString, textOf } from '../syntax/parts.js';
import type { LocalFix } from './local-fixes.js';
import { escaped, headlineOf } from './message.js';

const RELATIVE = /^['"]((?:\.\.?\/)+)([^'"$]+)['"]$/;

export function movedModule({
  old,
  now,
  diff,
  diagnostic,
}: LocalFix): { message: string; rule: RecipeRule } | undefined {
  const string = [old, old.parent].findLast((part) => part && isString(part));
  const counterpart = string === old ? now[0] : string && diff.counterparts.get(string);
  if (!string || !counterpart) return undefined;
  const [, way, from] = RELATIVE.exec(textOf(diff.before, string)) ?? [];
  const [, sameWay, to] = RELATIVE.exec(textOf(diff.after, counterpart)) ?? [];
  if (!from || !to || way !== sameWay || !headlineOf(diagnostic).includes(way + from)) return undefined;
  const ending = `/${escaped(from)}(?<QUOTE>['"])$`;
  const transform: JsonMap = { MOVED: { replace: { source: '$PATH', replace: ending, by: `/${to}$QUOTE` } } };
  return {
    message: `/${escaped(from)}(?![\\w/.-])`,
    rule: { rule: { kind: string.kind, pattern: '$PATH', regex: ending }, transform, fix: '$MOVED' },
  };
}
