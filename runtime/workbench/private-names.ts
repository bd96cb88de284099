// The built-in playbooks' parts, states and vars may change in any release, but for those in public-names.ts.
import type { Problems, Span } from '../../engine/errors/problem.js';
import { nameOfFile } from '../../engine/playbook/build-playbook.js';
import { INSERTION_POINTS, namedStatesOf } from '../../engine/playbook/outline.js';
import { type Playbook, withDependencies } from '../../engine/playbook/playbook.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, spanInside } from '../../engine/source/located.js';
import { DOCUMENTED, RELEASED } from './public-names.js';

type Kind = 'state' | 'var';

interface Mention {
  readonly kind: Kind | 'part';
  readonly name: string;
  readonly span: Span;
}

/** The keys whose value is the name of a state, or of a playbook. */
const NAMING: Readonly<Record<string, Mention['kind']>> = {
  to: 'state',
  next: 'state',
  on_error: 'state',
  start: 'state',
  finally: 'state',
  call: 'part',
  extends: 'part',
};
/** Under these lies data, whose keys are not the language's. */
const DATA = ['with', 'policy', 'item', 'outputs', 'then', 'value', 'set', 'append', 'vars'];
const READ = /\b(vars|steps)\.\??(\w+)/g;

const LISTS = [RELEASED, DOCUMENTED];

/** Tells which names are private to the built-in playbook that this one overrides. Nothing if it overrides none. */
export function privacyIn({ bases }: Playbook): ((kind: Kind | 'part', name: string) => boolean) | undefined {
  const builtIn = bases.at(-1);
  if (!builtIn || !builtInFolder.holds(builtIn.span.file)) return undefined;
  const owner = nameOfFile(builtIn.span.file);
  const inherited = { state: namedStatesOf(builtIn), var: entriesOf(child(builtIn, 'vars')) };
  return (kind, name) => {
    if (kind === 'part')
      return builtInFolder.filesNamed(name).length > 0 && !LISTS.some((list) => Object.hasOwn(list, name));
    return inherited[kind].has(name) && !LISTS.some((list) => list[owner]?.[`${kind}s`]?.split(/\s+/).includes(name));
  };
}

/** Warns of each private name that an override of a built-in playbook uses. */
export function warnOfPrivateNames(playbooks: readonly Playbook[], problems: Problems): void {
  for (const playbook of new Set(playbooks.flatMap(withDependencies))) {
    const isPrivate = privacyIn(playbook);
    if (!isPrivate) continue;
    const { source, bases } = playbook;
    const owner = nameOfFile((bases.at(-1) as Located).span.file);
    const written = playbooks.flatMap(({ revisions }) => revisions?.overrides ?? []);
    const files = [source, ...bases.slice(0, -1)].map(({ span }) => span.file);
    for (const override of new Set(written.filter(({ span }) => files.includes(span.file)))) {
      for (const { kind, name, span } of mentionsIn(override).filter((one) => isPrivate(one.kind, one.name))) {
        const message = `The ${kind} "${name}"${kind === 'part' ? '' : ` of ${owner}`} is private, and may change in any release.`;
        problems.warn(
          span,
          'private-name',
          message,
          'Use a policy key, or `before` or `after` at a state that the manual names.',
        );
      }
    }
  }
}

function mentionsIn(override: Located): Mention[] {
  const keysOf = (node: Located | undefined, kind: Kind): Mention[] =>
    [...entriesOf(node)].map(([name, entry]) => ({ kind, name, span: keySpanOf(entry) }));
  const visit = (node: Located, key: string, isData: boolean): Mention[] => {
    const { value, span } = node;
    if (typeof value === 'string') {
      const kind = isData || !Object.hasOwn(NAMING, key) ? undefined : NAMING[key];
      if (kind) return [{ kind, name: value, span }];
      return [...value.matchAll(READ)].map(({ 0: whole, 1: root, 2: name = '', index }) => ({
        kind: root === 'vars' ? 'var' : 'state',
        name,
        span: spanInside(span, value, index, index + whole.length),
      }));
    }
    return [
      ...(!isData && ['set', 'append', 'vars'].includes(key) ? keysOf(node, 'var') : []),
      ...itemsOf(node).flatMap((item) => visit(item, '', isData || DATA.includes(key))),
      ...[...entriesOf(node)].flatMap(([name, entry]) => visit(entry, name, isData || DATA.includes(key))),
    ];
  };
  const states = ['states', ...INSERTION_POINTS].flatMap((section) => keysOf(child(override, section), 'state'));
  return [...states, ...visit(override, '', false)];
}
