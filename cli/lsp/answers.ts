// Completion, hover and definition: three views of the names that can stand at the cursor.
import { basename } from 'node:path';
import {
  type CompletionItem,
  CompletionItemKind,
  type Hover,
  type Location,
  type MarkupContent,
} from 'vscode-languageserver/node.js';
import { positionOf, type Span } from '../../engine/errors/problem.js';
import { fence } from '../../engine/expressions/text-functions.js';
import type { Name } from '../../runtime/editing/name.js';
import { type Answer, nameWritten } from '../../runtime/editing/names-at.js';
import type { OpenFiles } from './open-files.js';

const MOST_LINES = 16;

const KINDS: Readonly<Record<Name['kind'], CompletionItemKind>> = {
  key: CompletionItemKind.Property,
  state: CompletionItemKind.Class,
  rule: CompletionItemKind.Event,
  action: CompletionItemKind.Method,
  playbook: CompletionItemKind.Module,
  field: CompletionItemKind.Field,
  function: CompletionItemKind.Function,
  type: CompletionItemKind.TypeParameter,
  value: CompletionItemKind.EnumMember,
};

function excerptOf(source: Span): string {
  const { line, column } = positionOf(source);
  const indent = new RegExp(`^ {0,${column - 1}}`);
  const lines = source.text.slice(source.start, source.end).trimEnd().split('\n');
  const shown = [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ['# …'] : [])];
  return `${fence(shown.map((one) => one.replace(indent, '')).join('\n'), 'yaml')}\n\n${basename(source.file)}:${line}`;
}

function documentationOf({ description, source }: Name, title?: string): MarkupContent {
  return { kind: 'markdown', value: [title, description, source && excerptOf(source)].filter(Boolean).join('\n\n') };
}

export function completionOf({ word, role, names }: Answer, uri: string, files: OpenFiles): CompletionItem[] {
  const needsColon = role === 'key' && !/^["']? *:/.test(word.text.slice(word.end));
  const dot = role === 'expression' ? /\.\??$/.exec(word.text.slice(Math.max(0, word.start - 2), word.start))?.[0] : '';
  const offered = names.filter(({ isPrivate }) => !isPrivate);
  return offered.map((name, index) => {
    // A dash would subtract, so such a field is read with brackets in place of the dot.
    const replaced = (/\W/.test(name.name) && dot) || '';
    const text = replaced ? `[${replaced.slice(1)}'${name.name}']` : needsColon ? `${name.name}: ` : name.name;
    return {
      label: name.name,
      kind: KINDS[name.kind],
      detail: name.detail,
      documentation: documentationOf(name),
      sortText: String(index).padStart(5, '0'),
      filterText: replaced + name.name,
      textEdit: { range: files.range(uri, { ...word, start: word.start - replaced.length }), newText: text },
    };
  });
}

export function hoverOf(answer: Answer, uri: string, files: OpenFiles): Hover | null {
  const name = nameWritten(answer);
  if (!name || !(name.detail || name.description || name.source)) return null;
  const typed = [`\`${name.name}\``, name.detail].filter(Boolean).join(': ');
  const title = name.kind === 'function' ? `\`${name.detail}\`` : typed;
  return { contents: documentationOf(name, title), range: files.range(uri, answer.word) };
}

export function definitionOf(answer: Answer, _uri: string, files: OpenFiles): Location[] {
  const places = nameWritten(answer)?.places ?? [];
  return [...new Map(places.map((span) => [`${span.file}:${span.start}`, files.location(span)])).values()];
}
