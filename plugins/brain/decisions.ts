import { basename, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { parse } from 'yaml';
import { disk, documents } from '../../sdk/index.js';
import type { Brain } from './brain.js';
import { conflictResolutionSchema } from './resolution-schema.js';
import { frontmatterField } from './status-line.js';

interface Decision {
  readonly number: number;
  readonly path: string;
  readonly text: string;
}

const idOf = (number: number): string => `D${String(number).padStart(3, '0')}`;

function decisionsOf({ folder }: Brain, folders: readonly string[]): Decision[] {
  const globs = folders.map((one) => `${fastGlob.escapePath(one)}/**/*.md`);
  return fastGlob
    .sync(globs, { cwd: folder, followSymbolicLinks: false })
    .filter((path) => disk.contains(folder, resolve(folder, path)))
    .flatMap((path) => {
      const text = disk.readText(resolve(folder, path));
      const stated = frontmatterField(text, 'decision_id') || frontmatterField(text, 'decision_number');
      const numbers = [/^D-?(\d+)/i.exec(basename(path)), /^D?-?(\d+)(?![\d-])/i.exec(stated)];
      const number = Math.max(...numbers.map((match) => Number(match?.[1] ?? -1)));
      return number < 0 ? [] : [{ number, path, text }];
    })
    .sort((one, other) => one.number - other.number);
}

export function mentioning(brain: Brain, folders: readonly string[], terms: readonly string[]) {
  const termsIn = (text: string): string[] => terms.filter((term) => term !== '' && text.includes(term));
  const found = decisionsOf(brain, folders).filter(({ text }) => termsIn(text).length > 0);
  return Promise.all(
    found.map(async ({ number, path, text }) => ({
      id: idOf(number),
      path,
      title: frontmatterField(text, 'title') || (await firstHeading(text)),
      status: frontmatterField(text, 'status'),
      terms: termsIn(text),
    })),
  );
}

async function firstHeading(text: string): Promise<string> {
  const blocks = await documents.readMarkdown(documents.splitFrontmatter(text).body);
  return blocks.find((block) => block.kind === 'heading')?.source ?? '';
}

/** The same step is given the same numbers again, so a crash wastes none. */
export function reserve(
  brain: Brain,
  folders: readonly string[],
  task: string,
  step: string,
): Promise<{ id: string; sequence: number }> {
  return brain.locked(async () => {
    const { reserved } = brain.ledger;
    const earlier = reserved.find((one) => one.step === step);
    if (earlier) return { id: idOf(earlier.number), sequence: earlier.sequence };
    const decisions = decisionsOf(brain, folders);
    const recorded = decisions
      .flatMap(({ text }) => text.split(`CR-${task}-`).slice(1))
      .map((rest) => Number(/^\d+(?![\w-])/.exec(rest)?.[0] ?? 0));
    const after = (numbers: number[]): number => numbers.reduce((most, one) => Math.max(most, one), 0) + 1;
    const number = after([...decisions, ...reserved].map((one) => one.number));
    const sequence = task ? after([...recorded, ...reserved.map((one) => (one.task === task ? one.sequence : 0))]) : 0;
    brain.note((ledger) => ledger.reserved.push({ step, number, task, sequence }));
    return { id: idOf(number), sequence };
  });
}

/** Reads a record back from HEAD, and checks its `conflict_resolution` block. */
export async function verifyRecord(brain: Brain, path: string) {
  const shown = await brain.context.git.run(['cat-file', 'blob', `HEAD:./${brain.named(path)}`]);
  const text = documents.decodeText(shown.stdoutBytes);
  const block = (await documents.readMarkdown(text))
    .filter((one) => one.kind === 'code')
    .find((code) => code.language === 'yaml' && code.text.startsWith('conflict_resolution:'))?.text;
  const faults = block
    ? documents.violationsOf(conflictResolutionSchema, parse(block), 'the record').map(({ message }) => message)
    : ['It has no conflict_resolution block.'];
  return { committed: shown.ok, decision_id: frontmatterField(text, 'decision_id'), faults };
}
