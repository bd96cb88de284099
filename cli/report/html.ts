import { Secrets } from '../../engine/data/secrets.js';
import { truncate } from '../../engine/expressions/text-functions.js';
import { plain } from '../output/terminal.js';

/** Markup. Anything else that goes into a page is text, and is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

// A diff puts a sign before each line, so a secret of several lines must be known line by line.
const linesOfVariables = Object.entries(process.env).flatMap(([name, value = '']) =>
  value.includes('\n') ? value.split('\n').map((line, index) => [`LINE_${index + 1}_OF_${name}`, line.trim()]) : [],
);
const secrets = new Secrets({ ...process.env, ...Object.fromEntries(linesOfVariables) });

/** Without secrets, or characters that could disguise what is written. */
export function safe(text: string): string {
  return secrets.hide(plain(text));
}

/** Hides secrets first, since half of one would no longer be recognised. */
export function clip(text: string, longest: number): string {
  const whole = safe(text);
  const cut = truncate(whole, longest);
  return cut === whole ? whole : `${cut} (${whole.length - cut.length + 1} more characters left out)`;
}

export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(values[index])).join(''));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return safe(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The first third and the last two thirds of what there is room for: how a run ended matters most. */
export function ends<Item>(items: readonly Item[], most: number): Item[] {
  const first = Math.floor(most / 3);
  return items.length <= most ? [...items] : [...items.slice(0, first), ...items.slice(first - most)];
}
