import type { Problems } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText } from '../source/located.js';
import { changeSteps, uncaught, yieldEffects } from './override-steps.js';

/** Written whole: half of one condition or template with half of another would mean neither. */
const REPLACED =
  /^(states\/[^/]+(\/on_error|\/next\/[^/]+)?\/say|phases\/[^/]+\/on_error\/say|conditions\/[^/]+|templates\/[^/]+|states\/[^/]+\/(branches\/[^/]+\/)?(if|until|retry\/(until|errors))|(states\/[^/]+\/next|tables\/[^/]+)\/[^/]+\/when)$/;
const INPUT = /^inputs\/[^/]+$/;
const RULES = /^(states\/[^/]+\/next|tables\/[^/]+)$/;
const HANDLER = /^(states|phases)\/[^/]+\/on_error$/;
const EFFECTS = /^states\/[^/]+(\/on_error|\/next\/[^/]+)?$/;
/** Several overrides can use one insertion point, so these lists add up. */
const INSERTED = /^(before|after)\/[^/]+$/;
/** A new name in one of these takes effect though nothing refers to it, so no later check would find it misspelt. */
const NAMED = /^(progress|phases|invariants|states\/[^/]+\/(next|outputs|branches)|tables\/[^/]+(\/[^/]+\/then)?)$/;
/** Here null is a value to store or pass, unless there is an inherited key for it to remove. */
const DATA =
  /^(policy|vars|inputs\/[^/]+|states\/[^/]+\/((on_error\/|next\/[^/]+\/)?append\/[^/]+|set|(branches\/[^/]+\/)?(with|policy)|item|outputs|(on_error|next\/[^/]+)\/set)|tables\/[^/]+\/[^/]+\/then)(\/|$)/;

/** Merges an override into its base. Every value keeps its own place, so an error points into the file that wrote it. */
export function applyOverride(base: Located, override: Located, problems: Problems): Located {
  const inherited = new Map(entriesOf(base));
  for (const key of ['playbook', 'extends', 'waive']) inherited.delete(key);
  const invariants = child(base, 'invariants');
  const kept = keptInvariants(invariants, override, problems);
  if (invariants) inherited.set('invariants', { ...invariants, value: kept });
  const [changed, rest] = changeSteps(
    { ...base, value: inherited },
    uncaught(base, override),
    (step, change, name) => ({
      ...merge(step, change, `states/${name}`, problems),
      span: step.span,
    }),
  );
  return merge(changed, rest, '', problems);
}

function keptInvariants(invariants: Located | undefined, override: Located, problems: Problems): Map<string, Located> {
  const kept = new Map(entriesOf(invariants));
  for (const [name, reason] of entriesOf(child(override, 'waive'))) {
    if (!kept.delete(name)) problems.unknown(keySpanOf(reason), 'inherited invariant', name, kept.keys());
  }
  const changes = child(override, 'invariants');
  for (const name of kept.keys()) {
    const change = changes?.value === null ? changes : child(changes, name);
    const hint = `Say why under waive: { ${name}: <reason> }.`;
    if (change)
      problems.error(keySpanOf(change), 'unwaived-invariant', `This changes the inherited invariant "${name}".`, hint);
  }
  return kept;
}

function merge(old: Located | undefined, written: Located, path: string, problems: Problems): Located {
  const [base, override] = old && EFFECTS.test(path) ? yieldEffects(old, written) : [old, written];
  const comment = override.comment ?? base?.comment;
  if (INSERTED.test(path) && Array.isArray(override.value))
    return { ...override, comment, value: [...itemsOf(base), ...itemsOf(override)] };
  const inherited = base && inLongForm(base, path);
  if (!(inherited?.value instanceof Map && override.value instanceof Map) || REPLACED.test(path))
    return { ...override, comment };

  const merged = new Map(entriesOf(inherited));
  for (const [key, entry] of entriesOf(override)) {
    // Half a rule can only be a change to an inherited one.
    const isHalfRule = /^states\/[^/]+\/next$/.test(path) && entriesOf(entry).size > 0 && !child(entry, 'to');
    if (isHalfRule && !merged.has(key) && closest(key, merged.keys())) {
      problems.unknown(keySpanOf(entry), 'inherited rule', key, merged.keys());
      continue;
    }
    if (entry.value !== null && NAMED.test(path)) warnOfSlip(key, entry, inherited, override, problems);
    const isRemoval = entry.value === null && (merged.has(key) || !DATA.test(path));
    if (!isRemoval) merged.set(key, merge(merged.get(key), entry, path ? `${path}/${key}` : key, problems));
    else if (!merged.delete(key) && path !== 'invariants') {
      problems.error(
        keySpanOf(entry),
        'nothing-to-remove',
        `There is no inherited "${key}" to remove.`,
        suggest(key, merged.keys()),
      );
    }
  }
  return { ...override, comment, value: RULES.test(path) ? placeRules(merged, inherited, override, problems) : merged };
}

/** Text stands for a map: `next: x` for one rule named `default`, `on_error: x` for `{ to }`, and an input for `{ type }`. */
function inLongForm(node: Located, path: string): Located {
  if (locatedText(node) === undefined) return node;
  const under = (key: string, value: Located): Located => ({ ...node, value: new Map([[key, value]]) });
  if (RULES.test(path)) return under('default', under('to', node));
  if (HANDLER.test(path)) return under('to', node);
  return INPUT.test(path) ? under('type', node) : node;
}

/** A name that is placed, numbered, or written beside the one that it resembles, is meant to be new. */
function warnOfSlip(name: string, entry: Located, inherited: Located, override: Located, problems: Problems): void {
  const isPlaced = [child(entry, 'before'), child(entry, 'after')].some(locatedText);
  if (child(inherited, name) || isPlaced) return;
  const untouched = [...entriesOf(inherited).keys()].filter((other) => !child(override, other));
  const meant = closest(name, untouched);
  const unnumbered = (text: string): string => text.replace(/[_-]?\d+$/, '');
  if (!meant || unnumbered(name) === unnumbered(meant)) return;
  const message = `"${name}" is added beside the inherited "${meant}", which stays as it is.`;
  const hint = `Did you mean "${meant}"? If it is meant to be new, name it less alike, or place a rule with "before" or "after".`;
  problems.warn(keySpanOf(entry), 'similar-name', message, hint);
}

/** A changed rule keeps its place. A new one goes first, or where its `before` or `after` says. */
function placeRules(
  rules: Map<string, Located>,
  inherited: Located,
  override: Located,
  problems: Problems,
): Map<string, Located> {
  const isNew = (name: string): boolean => !child(inherited, name);
  const order = [...rules.keys()].sort((one, other) => Number(isNew(other)) - Number(isNew(one)));
  const placedAfter = new Map<string, string>();
  const place = (name: string): void => {
    const rule = rules.get(name);
    const anchor = child(rule, 'before') ?? child(rule, 'after');
    if (!rule || !anchor) return;
    const isAfter = anchor === child(rule, 'after');
    const rest = [...entriesOf(rule)].filter(([, entry]) => entry !== anchor);
    rules.set(name, { ...rule, value: new Map(rest) });

    const neighbour = String(anchor.value);
    if (neighbour === name || !rules.has(neighbour)) {
      const others = order.filter((other) => other !== name);
      problems.error(
        anchor.span,
        'unknown-rule',
        `There is no other rule "${neighbour}" here.`,
        suggest(neighbour, others),
      );
      return;
    }
    // The neighbour may be on its way somewhere too.
    place(neighbour);
    order.splice(order.indexOf(name), 1);
    // Two rules placed after the same one stay in the order written.
    const index = isAfter ? order.indexOf(placedAfter.get(neighbour) ?? neighbour) + 1 : order.indexOf(neighbour);
    order.splice(index, 0, name);
    if (isAfter) placedAfter.set(neighbour, name);
  };
  for (const name of entriesOf(override).keys()) place(name);
  return new Map(order.map((name) => [name, rules.get(name) as Located]));
}
