// Reads the plain part of a Makefile. `make -n` would read it all, but it runs `$(shell)` and some recipes as it does.
import { join } from 'node:path';
import { setup, shell } from '../../../../sdk/index.js';

export interface Rule {
  readonly prerequisites: string[];
  readonly recipe: string[];
  /** It has a part that only make can work out. */
  isUncertain: boolean;
}

export interface Makefile {
  readonly file: string;
  readonly rules: ReadonlyMap<string, Rule>;
  /** The variables that it exports, or null when one has to be worked out. */
  readonly exported: Readonly<Record<string, string>> | null;
  /** Text as the shell gets it, or null when only make can tell. */
  expand(text: string, target?: string): string | null;
}

const REFERENCE = /\$(?:\(((?:[^()]|\([^()]*\))*)\)|\{([^{}]*)\}|(.))/g;
const LONGEST_EXPANSION = 100_000;
const MOST_REFERENCES = 10_000;
const DEEPEST_VARIABLE = 20;

export function readMakefile(folder: string, given: Readonly<Record<string, string>> = {}): Makefile | null {
  return setup.reading(JSON.stringify(['make', folder, given]), () => parseMakefile(folder, given));
}

function parseMakefile(folder: string, given: Readonly<Record<string, string>>): Makefile | null {
  const name = ['GNUmakefile', 'makefile', 'Makefile'].find((one) => setup.hasAny(folder, [one]));
  if (!name) return null;
  const file = join(folder, name);
  /** Null for one whose value depends on a condition. */
  const variables = new Map<string, string | null>(Object.entries({ MAKE: 'make', CURDIR: folder, PWD: folder }));
  const rules = new Map<string, Rule>();
  const exports = new Set<string>();
  let current: Rule[] = [];
  let [conditions, isDefining, isWhole] = [0, false, true];
  let budget = 0;

  function expandWithin(text: string, target: string, depth: number): string | null {
    let isKnown = depth < DEEPEST_VARIABLE;
    const expanded = text.replace(REFERENCE, (_, round?: string, curly?: string, single?: string) => {
      const reference = round ?? curly ?? single ?? '';
      if (reference === '$' || reference === '@') return reference === '@' ? target : '$';
      const isShell = reference.startsWith('shell ');
      const isUnset = /^\w+$/.test(reference) && isWhole && !variables.has(reference);
      const value = isShell
        ? reference.slice(6)
        : (given[reference] ?? (isUnset ? (process.env[reference] ?? '') : variables.get(reference)));
      const inner =
        typeof value === 'string' && isKnown && ++budget < MOST_REFERENCES
          ? expandWithin(value, target, depth + 1)
          : null;
      isKnown &&= inner !== null;
      return isShell ? `$(${inner})` : (inner ?? '');
    });
    return isKnown && expanded.length < LONGEST_EXPANSION ? expanded : null;
  }
  function expand(text: string, target = ''): string | null {
    budget = 0;
    return expandWithin(text, target, 0);
  }

  const source = setup.textOf(file);
  for (const line of shell.makefileLines(source)) {
    if (isDefining) isDefining = !/^endef\b/.test(line.text);
    else if (line.kind === 'recipe') {
      for (const rule of current) {
        rule.recipe.push(line.text);
        rule.isUncertain ||= conditions > 0;
      }
    } else if (line.kind === 'if' || line.kind === 'endif') conditions += line.kind === 'if' ? 1 : -1;
    else if (line.kind === 'define' || line.kind === 'include' || line.text.startsWith('.ONESHELL'))
      [isDefining, isWhole] = [line.kind === 'define', false];
    else if (line.kind === 'variable') {
      const { name, operator, value, text } = line;
      if (/^export\s/.test(text)) exports.add(name);
      const old = variables.get(name) ?? process.env[name];
      const fresh = { '!=': `$(shell ${value})`, '+=': `${old ?? ''} ${value}`, '?=': old }[operator] ?? value;
      variables.set(name, conditions > 0 || variables.get(name) === null ? null : fresh);
    } else if (line.kind === 'rule') {
      const prerequisites = expand(line.needs);
      current = (expand(line.targets)?.match(/\S+/g) ?? []).map((target) => {
        const rule = rules.get(target) ?? { prerequisites: [], recipe: [], isUncertain: false };
        rules.set(target, rule);
        // With an `=`, the line sets a variable for this target alone.
        if (prerequisites === null || line.needs.includes('=') || conditions > 0) rule.isUncertain = true;
        else rule.prerequisites.push(...prerequisites.split(/[\s|]+/).filter(Boolean));
        return rule;
      });
    }
  }

  const values = [...exports].map((one) => [one, expand(`$(${one})`)] as const);
  const isFixed = values.every(
    (entry): entry is readonly [string, string] => entry[1] !== null && !entry[1].includes('$'),
  );
  const isOneShell = source.includes('.ONESHELL');
  return {
    file,
    rules,
    exported: isFixed && !isOneShell ? Object.fromEntries(values as [string, string][]) : null,
    expand,
  };
}
