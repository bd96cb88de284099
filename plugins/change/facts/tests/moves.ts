import { Form } from '../../../../sdk/index.js';
import { bindersOf, wordsIn } from './bindings.js';
import { Comparison, type Context } from './comparison.js';
import { Pairing, resemblance } from './pairing.js';
import type { Case } from './suite.js';

/** A test with another title and another body is the old one, changed, if they have this much in common. */
const LEAST_RESEMBLANCE = 0.7;

/** Compares the tests that went to another group or file, and returns those that did not. */
export function followMoves(context: Context): Record<'lost' | 'found', Case[]> {
  const { ledger } = context;
  const left: Record<'lost' | 'found', Case[]> = { lost: [], found: [] };
  // Comparing two tests can turn up subtests that moved.
  while (ledger.lost.length + ledger.found.length > 0) {
    const pairing = new Pairing([...left.lost, ...ledger.lost.splice(0)], [...left.found, ...ledger.found.splice(0)])
      .by(({ test }) => test.key)
      .by(({ test }) => test.last.key)
      .by(({ test, suite }) => `${suite.source.path} ${test.text}`)
      .byScore(
        (old, fresh) => resemblance(old.test.last, fresh.test.last) + Number(old.test.text === fresh.test.text) / 2,
        LEAST_RESEMBLANCE,
      );
    for (const [old, fresh] of pairing.pairs) {
      if (guardsOf(old) !== guardsOf(fresh)) ledger.edited.push(old.suite.source.finding(old.test.line, 'changed'));
      new Comparison(old.suite, fresh.suite, context).moved(withSupport(old), withSupport(fresh));
    }
    Object.assign(left, { lost: [...pairing.old], found: [...pairing.fresh] });
  }
  return left;
}

/** What decides whether it runs: the conditions, loops and functions around it, and the marks of its groups. */
function guardsOf({ suite, test }: Case): string {
  const statements = suite.around(test).filter(({ line, kind }) => line !== -1 && kind !== 'test');
  const heads = statements.flatMap((form) => (form.is('group') ? form.parts.slice(0, -1) : [form]));
  const marks = heads
    .flatMap(({ head }) => head)
    .filter(({ kind, text }) => kind !== 'literal' || !/^(?:cfg\(test\))?$/.test(text));
  return marks.map(({ kind, text }) => kind + text).join();
}

/** A block of the test, the definitions around it that it uses, and what else runs for it. */
function withSupport({ suite, test }: Case): Form {
  const enclosing = suite.around(test);
  const steps = enclosing.filter((form) => form.is('block')).flatMap(({ parts }) => parts);
  const others = steps.filter((step) => !step.is('import', 'group', 'module') && suite.casesIn(step).length === 0);
  const used = new Set([test, ...others.filter((step) => !step.is('define'))]);
  for (const user of used) {
    for (const step of others) {
      if ([step.first, ...bindersOf(step)].some(({ key }) => step.is('define') && wordsIn(user).has(key)))
        used.add(step);
    }
  }
  return new Form('block', [...others.filter((step) => used.has(step)), test]);
}
