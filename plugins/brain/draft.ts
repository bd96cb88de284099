import { applyPatch, parsePatch } from 'diff';
import { FixbookError } from '../../sdk/index.js';

interface Edit {
  readonly old: string;
  readonly new: string;
}

const refusal = (message: string, hint: string): FixbookError => new FixbookError('bad-draft', message, { hint });
const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

/** A text as it is after some edits, or after a unified diff. */
export function draftOf(text: string, edits: readonly Edit[], patch: string): string {
  const hasPatch = patch.trim() !== '';
  if (hasPatch && edits.length > 0) throw refusal('There are both `edits` and a `patch`.', 'Give one of them.');
  if (!hasPatch && edits.length === 0) throw refusal('No change is given.', 'Give `edits` or a `patch`.');
  return hasPatch ? patched(text, withLf(patch)) : edits.reduce(edited, text);
}

function edited(text: string, edit: Edit, index: number): string {
  const [old, which] = [withLf(edit.old), `The \`old\` of edit ${index + 1}`];
  if (old === '') throw refusal(`${which} is empty.`, 'To add text, replace a line beside it with both.');
  const start = text.indexOf(old);
  if (start < 0) throw refusal(`${which} is not in the text.`, 'Copy it exactly, with its spaces and line breaks.');
  if (text.includes(old, start + 1))
    throw refusal(`${which} is in the text more than once.`, 'Give enough around it to tell which is meant.');
  return text.slice(0, start) + withLf(edit.new) + text.slice(start + old.length);
}

function patched(text: string, patch: string): string {
  const files = filesOf(patch);
  const [file] = files;
  if (!file || files.length > 1)
    throw refusal(`The patch changes ${files.length} files.`, 'Give a unified diff of one, with its `@@` lines.');
  const result = applyPatch(text, file);
  if (result === false)
    throw refusal('The patch does not fit the text.', 'Copy the lines that it keeps and removes exactly.');
  return result;
}

function filesOf(patch: string): ReturnType<typeof parsePatch> {
  try {
    return parsePatch(patch).filter(({ hunks }) => hunks.length > 0);
  } catch (error) {
    throw refusal(`The patch cannot be read: ${(error as Error).message}.`, 'Mend it, or give `edits`.');
  }
}
