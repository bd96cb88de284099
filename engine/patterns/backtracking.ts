import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { unlessItFails } from '../errors/unless-it-fails.js';

/** A fraction of a second's work, and the bound is nearly always far above the truth. */
const MOST_STEPS = 1e8;
const LONGEST_TEXT = 2 ** 30;

/** Upper bounds, from one position: in how many ways a part can match, and the steps that trying them all takes. */
interface Cost {
  readonly ways: number;
  readonly steps: number;
}

/** The length up to which no text can make this pattern slow. It is -1 when that cannot be said of any. */
export function safeLength({ source, flags, multiline }: RegExp): number {
  const syntax = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
  const pattern = unlessItFails(() => new RegExpParser().parsePattern(source, 0, source.length, syntax));
  if (!pattern) return -1;
  const isAnchored =
    !multiline &&
    pattern.alternatives.every(({ elements: [one] }) => one?.type === 'Assertion' && one.kind === 'start');
  let safe = -1;
  for (let length = 8; length <= LONGEST_TEXT; length *= 2) {
    const { ways, steps } = costOf(pattern, length);
    if (!((isAnchored ? 1 : length) * (ways + steps) <= MOST_STEPS)) break;
    safe = length;
  }
  return safe;
}

function costOf(node: AST.Pattern | AST.Alternative | AST.Element, length: number): Cost {
  if (node.type === 'Backreference') return { ways: 1, steps: length };
  if (node.type === 'Quantifier') return repeated(costOf(node.element, length), node, length);
  if (node.type === 'Alternative') {
    const parts = node.elements.map((element) => costOf(element, length));
    return parts.reduce(inSequence, { ways: 1, steps: 1 });
  }
  if (!('alternatives' in node)) return { ways: 1, steps: 1 };
  const { ways, steps } = node.alternatives.map((one) => costOf(one, length)).reduce(either);
  // A lookaround that has matched is not tried another way.
  return { ways: node.type === 'Assertion' ? 1 : ways, steps };
}

const either = (one: Cost, other: Cost): Cost => ({ ways: one.ways + other.ways, steps: one.steps + other.steps });

function inSequence(first: Cost, next: Cost): Cost {
  return { ways: first.ways * next.ways, steps: first.steps + first.ways * next.steps };
}

function repeated({ ways, steps }: Cost, { min, max }: AST.Quantifier, length: number): Cost {
  // Beyond `min`, a round that matches nothing ends the loop.
  const rounds = Math.min(max, min + length);
  if (ways === 1) return { ways: rounds - min + 1, steps: 1 + rounds * steps };
  const paths = (ways ** (rounds + 1) - 1) / (ways - 1);
  return { ways: paths, steps: paths * steps };
}
