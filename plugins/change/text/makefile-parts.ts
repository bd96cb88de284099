import { shell } from '../../../sdk/index.js';

/** A Makefile or a justfile as it is written: no variable is expanded, and both sides of a condition count. */
export interface MakefileParts {
  /** By target, as shell text that does what the rule does. */
  readonly recipes: Readonly<Record<string, string>>;
  /** Variables, conditions and directives. */
  readonly lines: readonly string[];
  readonly includes: readonly string[];
}

export const isMakefile = (path: string): boolean =>
  /(^|\/)(GNUmakefile|[Mm]akefile|\.?[Jj]ustfile)$|\.(mk|just)$/.test(path);

export function makefileParts(text: string): MakefileParts {
  const recipes = new Map<string, string[]>();
  const lines: string[] = [];
  const read = shell.makefileLines(text, /^[ \t]/);
  let recipe: string[] | undefined;
  for (const line of read) {
    if (line.kind === 'recipe' && recipe) recipe.push(asShell(line.text));
    else if (line.kind === 'rule' && !line.targets.startsWith('.') && !line.needs.includes('=')) {
      // A rule stops at its first failure.
      recipe = recipes.get(line.targets) ?? ['set -e'];
      recipes.set(line.targets, recipe);
      recipe.push(...(line.needs.match(/[^\s|]+/g) ?? []).map((name) => `make ${name}`));
    } else {
      lines.push(line.text.replace(/\s+/g, ' '));
      if (!['if', 'else', 'endif'].includes(line.kind)) recipe = undefined;
    }
  }
  return {
    recipes: Object.fromEntries([...recipes].map(([target, commands]) => [target, commands.join('\n')])),
    lines,
    includes: read.flatMap((line) => (line.kind === 'include' ? line.paths : [])),
  };
}

function asShell(line: string): string {
  const [marks = ''] = /^[@+\s-]*/.exec(line) ?? [];
  const command = line.slice(marks.length).replace(/\$[({]MAKE[)}]/g, 'make');
  return marks.includes('-') ? `${command} || true` : command;
}
