/** A Makefile or a justfile as it is written: no variable is expanded, and both sides of a condition count. */
export interface MakefileParts {
  /** By target, as shell text that does what the rule does. */
  readonly recipes: Readonly<Record<string, string>>;
  /** Variables, conditions and directives. */
  readonly lines: readonly string[];
  readonly includes: readonly string[];
}

const RULE = /^([^\s:=][^:=]*)::?(?![:=])([^;=]*)(?:;(.*))?$/;
const INCLUDE = /^(?:[-s]?include|import\??)\s+(.*)/;
const CONDITION = /^(ifn?eq|ifn?def|else|endif)\b/;

export const isMakefile = (path: string): boolean =>
  /(^|\/)(GNUmakefile|[Mm]akefile|\.?[Jj]ustfile)$|\.(mk|just)$/.test(path);

export function makefileParts(text: string): MakefileParts {
  const recipes = new Map<string, string[]>();
  const lines: string[] = [];
  let recipe: string[] | undefined;
  for (const raw of text.replace(/\\\n/g, ' ').split('\n')) {
    if (/^\s*(#|$)/.test(raw)) continue;
    if (recipe && /^[ \t]/.test(raw)) {
      recipe.push(asShell(raw));
      continue;
    }
    const line = raw.replace(/\s#.*/, '').replace(/\s+/g, ' ').trim();
    const [, target, needs = '', inline] = RULE.exec(line) ?? [];
    if (target === undefined || target.startsWith('.')) {
      lines.push(line);
      if (!CONDITION.test(line)) recipe = undefined;
      continue;
    }
    // A rule stops at its first failure.
    recipe = recipes.get(target.trim()) ?? ['set -e'];
    recipes.set(target.trim(), recipe);
    recipe.push(...(needs.match(/[^\s|]+/g) ?? []).map((name) => `make ${name}`), ...(inline ? [asShell(inline)] : []));
  }
  return {
    recipes: Object.fromEntries([...recipes].map(([target, commands]) => [target, commands.join('\n')])),
    lines,
    includes: lines.flatMap((line) => INCLUDE.exec(line)?.[1]?.match(/[^\s'"]+/g) ?? []),
  };
}

function asShell(line: string): string {
  const [marks = ''] = /^[@+\s-]*/.exec(line) ?? [];
  const command = line.slice(marks.length).replace(/\$[({]MAKE[)}]/g, 'make');
  return marks.includes('-') ? `${command} || true` : command;
}
