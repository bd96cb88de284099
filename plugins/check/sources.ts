import { defineSettings } from '../../engine/actions/define.js';
import { own } from '../../engine/data/json.js';
import { CHECKERS } from '../tools/index.js';
import type { Checker } from './checkers/checker.js';

export const checksSettings = defineSettings('checks', {
  type: 'object',
  description: 'Names for your own checks. One named tsc, eslint, ruff, ty or pyright replaces the built-in.',
  additionalProperties: {
    type: ['string', 'array'],
    description: 'A shell command, or a program and its arguments.',
    pattern: '\\S',
    minItems: 1,
    items: { type: 'string' },
  },
});

export type Command = string | readonly string[];
export type Source =
  { readonly name: string; readonly checker: Checker } | { readonly name: string; readonly command: Command };

/** Quoted text, which is passed over, or a lone `+` with space on both sides or on neither. */
const QUOTED_OR_PLUS = /'[^']*'|"[^"]*"|(?<=[^\s+])(?:\+|\s+\+\s+)(?=[^\s+])/g;
const STARTS_A_COMMAND = /^(npm|npx|pnpm|yarn|bun|node|uv|python3?|pytest|make)( |\+|$)/;

/** Splits `eslint+tsc` or `tsc+npm test`. A `+` with neither a name beside it nor a command after it is left alone. */
function split(entry: string, isName: (text: string) => boolean): string[] {
  if (isName(entry)) return [entry];
  for (const { 0: match, index } of entry.matchAll(QUOTED_OR_PLUS)) {
    if (match.trim() !== '+') continue;
    const [left, right] = [entry.slice(0, index), entry.slice(index + match.length)];
    if (isName(left) || isName(right.split('+')[0]?.trim() ?? '') || STARTS_A_COMMAND.test(right)) {
      return [left, ...split(right, isName)];
    }
  }
  return [entry];
}

/** Says what each entry means: a check from the config, a built-in checker, or else a shell command. */
export function resolveSources(entries: readonly string[], checks: Readonly<Record<string, Command>>): Source[] {
  const builtIn = (name: string): Checker | undefined => CHECKERS.find((checker) => checker.name === name);
  const isName = (name: string): boolean => own(checks, name) !== undefined || builtIn(name) !== undefined;
  const names = new Set(entries.flatMap((entry) => split(entry.trim(), isName)).filter(Boolean));
  return [...names].map((name) => {
    const command = own(checks, name);
    const checker = command === undefined ? builtIn(name) : undefined;
    return checker ? { name, checker } : { name, command: command ?? name };
  });
}
