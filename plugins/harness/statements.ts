import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { disk, isMap, type Json, type JsonMap, setup } from '../../sdk/index.js';
import type { Statement } from './fact-schemas.js';
import { textOf } from './loose-values.js';

const FIELDS = ['verificationCommands', 'verification'] as const;
const SHELL_BUILT_INS = ['cd', 'export', 'set', 'source', '.', '!', '[', 'test', 'true', 'false', 'exit'];
const FIRST_WORD = /^[({\s]*(?:\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*\s+)*(?:"([^"]*)"|'([^']*)'|([^\s;&|]*))/;

/** Everything that a record says about its verification, in any of the forms that occur. Nothing is judged or run. */
export function statementsIn(record: JsonMap, root: string): Statement[] {
  return FIELDS.flatMap((field) => {
    const value = record[field];
    const slots: [string, Json | undefined][] = isMap(value) ? Object.entries(value) : [['', value]];
    return slots.flatMap(([slot, content]) =>
      textsIn(content).map((text) => {
        const program = programOf(text);
        return { field, slot: slot === 'test' ? 'tests' : slot, text, program, installed: isProgram(program, root) };
      }),
    );
  });
}

const programOf = (text: string): string => FIRST_WORD.exec(text)?.slice(1).find(Boolean) ?? '';

export const canStart = (command: string, folder: string): boolean => isProgram(programOf(command), folder);

function textsIn(content: Json | undefined): string[] {
  if (Array.isArray(content)) return content.flatMap(textsIn);
  // Such as `inherited: true`.
  if (typeof content === 'boolean') return [];
  const text = textOf(isMap(content) ? (content.command ?? content) : content).trim();
  return text === '' ? [] : [text];
}

function isProgram(word: string, root: string): boolean {
  if (!word.includes('/')) return SHELL_BUILT_INS.includes(word) || setup.locateTool(root, word) !== null;
  const file = resolve(root, word);
  return disk.isFile(file) && (statSync(file).mode & 0o111) !== 0;
}
