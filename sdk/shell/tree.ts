import type { Command, Word, WordPart } from 'unbash';
import type { ShellWord } from './words.js';

function isFixed(parts: readonly WordPart[] = []): boolean {
  return parts.every((part) =>
    part.type === 'DoubleQuoted' ? isFixed(part.parts) : ['Literal', 'SingleQuoted'].includes(part.type),
  );
}

export function shellWord({ value, text, parts }: Word): ShellWord {
  return { value, text, isFixed: isFixed(parts) && !text.startsWith('~') };
}

export function wordsOf({ name, args }: Command): ShellWord[] {
  return [...(name ? [name] : []), ...args].map((word) => {
    if (word.type === 'Word') return shellWord(word);
    const value = word.value.type === 'Word' ? shellWord(word.value) : { value: '', isFixed: false };
    return { value: `${word.name}=${value.value}`, text: word.text, isFixed: value.isFixed };
  });
}

/** Every node of one type under a node, at any depth. */
export function nodesUnder<Node extends { type: string }>(wanted: Node['type'], node: unknown): Node[] {
  if (typeof node !== 'object' || node === null) return [];
  if (Array.isArray(node)) return node.flatMap((one) => nodesUnder<Node>(wanted, one));
  // Words work out their parts only when asked, so those are not among their own keys.
  const { type, parts, script } = node as { type?: string; parts?: unknown; script?: unknown };
  const below = nodesUnder<Node>(wanted, type === 'Word' ? parts : (script ?? Object.values(node)));
  return type === wanted ? [node as Node, ...below] : below;
}

export const commandsUnder = (node: unknown): Command[] => nodesUnder<Command>('Command', node);
