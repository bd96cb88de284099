// One spelling for the expressions that ruff and pylint exchange.
import { type Form, forms } from '../../../sdk/index.js';

const { form } = forms;

const isList = ({ kind, text }: Form): boolean => kind === 'list' && text === '';

/** To go through a mapping is to go through its keys. */
export const withoutKeys = (source: Form): Form =>
  source.is('call') && source.path.endsWith('.keys') && source.parts.length === 1 ? source.first.first : source;

const COLLECTORS = ['sorted', 'set', 'list', 'tuple', 'iter'];

export const rewrites: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    COLLECTORS.flatMap((f) => ['A.keys()', 'list(A)', 'tuple(A)'].map((items) => [`${f}(${items})`, `${f}(A)`])),
  ),
  'self.assertRaises': 'pytest.raises',
  'self.assertRaisesRegexp': 'self.assertRaisesRegex',
  'self.assertRegexpMatches': 'self.assertRegex',
  'self.assertAlmostEquals': 'self.assertAlmostEqual',
  'self.assertItemsEqual': 'self.assertCountEqual',
  'io.open': 'open',
  'pytest.yield_fixture': 'pytest.fixture',
  'self.assertWarns': 'pytest.warns',
  IOError: 'OSError',
  EnvironmentError: 'OSError',
  'sorted(list(A), B)': 'sorted(A, B)',
  'next(iter(A))': 'list(A)[0]',
  'range(0, A)': 'range(A)',
  'super(A, B)': 'super()',
  'open(A, "r")': 'open(A)',
  'open(A, "r", B)': 'open(A, B)',
  'list()': '[]',
  'tuple()': '()',
  'str()': '""',
};

/** `a + [b]` is `[*a, b]`. */
export function plainSum(sum: Form): Form {
  if (!sum.is('operation') || sum.text !== '+' || !sum.parts.some(isList)) return sum;
  const spread = (part: Form): readonly Form[] => {
    if (isList(part)) return part.parts;
    if (part.is('operation') && part.text === '+' && part.parts.length === 2) return part.parts.flatMap(spread);
    return [form('splat', part.path === 'list' && part.parts.length === 2 ? part.last : part)];
  };
  return form('list', ...sum.parts.flatMap(spread));
}
