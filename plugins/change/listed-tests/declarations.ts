// Where the tests that a runner lists are written.
import { type Form, Reader } from '../../../sdk/index.js';
import { type SourceText, wordsOf } from '../text/source-text.js';

/** A test or a group, with those around it from the outside in. */
export interface Declaration {
  readonly form: Form;
  readonly around: readonly Form[];
}

/** What a table of cases fills in, such as `%s` and `$name`. */
const PLACEHOLDER = /%[\w#]|\$[\w.]+/g;

/** Nothing for a file that has no syntax tree, or one too deep to walk. */
export function formOf({ syntax, tree }: SourceText): Form | undefined {
  try {
    return syntax?.tests && tree ? new Reader(syntax.tests.rules).body(tree) : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function declarationsIn(form: Form | undefined, around: readonly Form[] = []): Declaration[] {
  if (!form) return [];
  const own = form.is('test', 'group') ? [{ form, around }] : [];
  const inner = own.length > 0 ? [...around, form] : around;
  return [...own, ...form.parts.flatMap((part) => declarationsIn(part, inner))];
}

/** The tests that fit a listed name best. A title may be made up as the tests run, and is then only a part of the name. */
export function declaring<One extends Declaration>(name: string, declarations: readonly One[]): One[] {
  const said = new Set(wordsOf(name));
  const wordsIn = ({ text }: Form): string[] => wordsOf(text.replace(PLACEHOLDER, ' '));
  const fitOf = ({ form, around }: Declaration): number => {
    const words = [...around, form].flatMap(wordsIn).filter((word) => said.has(word)).length;
    // Between titles of as many words, the one that ends the name, and then the longer, fits better.
    const ends = form.text !== '' && name.endsWith(form.text);
    return 2 * words + (ends ? 1 : name.includes(form.text) ? form.text.length / (name.length + 1) : 0);
  };
  const fitting = declarations.filter(({ form }) => form.is('test') && wordsIn(form).every((word) => said.has(word)));
  const best = Math.max(...fitting.map(fitOf));
  return fitting.filter((one) => fitOf(one) === best);
}
