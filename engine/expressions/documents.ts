import { Document, Scalar, visit } from 'yaml';
import { preview } from '../data/cut-text.js';
import { Misuse } from './misuse.js';

/** What a terminal would act on, and what YAML readers refuse or take for a line end. Both formats can escape them. */
const UNPRINTABLE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

function escaped(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function toJson(value: unknown): string {
  return escaped(JSON.stringify(value));
}

export function fromJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''), (_, value: unknown) => {
      // 1e999 is read as Infinity, which no journal could hold.
      if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('A number is too large');
      return value;
    });
  } catch (error) {
    const hint = `${(error as Error).message}. Test first that the command worked, or catch this with "on_error".`;
    throw new Misuse(`fromJson() cannot read ${preview(text)}.`, hint, 'wrong-value');
  }
}

/** YAML that readers of 1.1 and of 1.2 take for the same value: `no` and `on` are quoted. */
export function toYaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Scalar(_, scalar) {
      // A block that starts with a tab, or has only blank lines, is read differently by different readers.
      const text = typeof scalar.value === 'string' ? scalar.value : '';
      if (text.search(UNPRINTABLE) !== -1 || /^\n*\t|^\s+$|^[^\n]*\t[^\n]*$/.test(text))
        scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return escaped(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}

/** A path as it is written in a URL or a URI reference. */
export function urlPath(path: string): string {
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
}
