/** One line of a Makefile as it is written. But for a recipe's, its `text` has no comment. */
export type MakefileLine = { readonly text: string } & (
  | { readonly kind: 'rule'; readonly targets: string; readonly needs: string }
  | { readonly kind: 'variable'; readonly name: string; readonly operator: string; readonly value: string }
  | { readonly kind: 'include'; readonly paths: readonly string[] }
  | { readonly kind: 'recipe' | 'if' | 'else' | 'endif' | 'define' | 'other' }
);

const ASSIGNMENT = /^(?:(?:export|override)\s+)?([\w.-]+)\s*(::?=|\?=|\+=|!=|=)\s*(.*)$/;
const RULE = /^([^\s:=#][^:=#]*)::?([^;#]*)(?:;(.*))?/;
const INCLUDE = /^(?:[-s]?include|import\??)\s+(.*)/;
const KEYWORDS = ['else', 'endif', 'define'] as const;

function statementsIn(line: string): MakefileLine[] {
  const text = line.replace(/(^|\s)#.*/, '').trim();
  const [first = ''] = text.split(/[\s(]/, 1);
  const keyword = /^ifn?(eq|def)$/.test(first) ? 'if' : KEYWORDS.find((one) => one === first);
  if (keyword) return [{ kind: keyword, text }];
  const paths = INCLUDE.exec(text)?.[1]?.match(/[^\s'"]+/g);
  if (paths) return [{ kind: 'include', text, paths }];
  const [, name, operator = '', value = ''] = ASSIGNMENT.exec(text.replace(/#.*/, '')) ?? [];
  if (name) return [{ kind: 'variable', text, name, operator, value }];
  const [, targets, needs = '', inline] = RULE.exec(line) ?? [];
  if (!targets) return [{ kind: 'other', text }];
  const rule: MakefileLine = { kind: 'rule', text, targets: targets.trim(), needs };
  return inline ? [rule, { kind: 'recipe', text: inline.trim() }] : [rule];
}

/** Nothing is expanded or decided. A justfile is read so too, with its `indent` of spaces. */
export function makefileLines(text: string, indent = /^\t/): MakefileLine[] {
  const lines: MakefileLine[] = [];
  let isInRule = false;
  for (const line of text.replace(/\\\n[ \t]*/g, ' ').split('\n')) {
    if (/^\s*(#|$)/.test(line)) continue;
    const read: MakefileLine[] =
      isInRule && indent.test(line) ? [{ kind: 'recipe', text: line.trim() }] : statementsIn(line);
    for (const { kind } of read) if (kind === 'rule' || kind === 'variable') isInRule = kind === 'rule';
    lines.push(...read);
  }
  return lines;
}
