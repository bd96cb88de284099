import { readdirSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { disk, type Files, FixbookError, parsing, wording } from '../../../sdk/index.js';
import { type IssueFacts, IssueFile } from './issue-file.js';

export const FOLDER = '.fixbook/issues';

/** Every keyed `create` looks through all the open issues, so a file is parsed again only when it has changed. */
const parsed = new Map<string, { stamp: string; facts: IssueFacts }>();

/** The open issues of a project. */
export class IssueFolder {
  constructor(private readonly files: Files) {}

  location(id: string): string {
    return `${FOLDER}/${fileNameOf(id)}`;
  }

  read(id: string): IssueFile | null {
    return IssueFile.read(this.files, this.location(id));
  }

  save(id: string, issue: IssueFile): void {
    parsed.delete(this.#path(id));
    this.files.write(this.location(id), issue.text);
  }

  list(): { id: string; facts: IssueFacts }[] {
    const folder = this.files.writable(FOLDER);
    if (!disk.entryAt(folder)?.isDirectory()) return [];
    return readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => {
        const id = entry.name.slice(0, -'.md'.length);
        if (!entry.name.endsWith('.md') || !isId(id) || entry.isDirectory()) return [];
        const facts = this.#factsOf(id, entry.isFile() ? `${folder}/${entry.name}` : this.#path(id));
        return facts?.isOpen ? [{ id, facts }] : [];
      })
      .sort((one, other) => (one.id < other.id ? -1 : 1));
  }

  /** Removes an issue's file if it is there, and the folders that this leaves empty. */
  remove(id: string): void {
    this.files.remove(this.location(id));
    // One may hold something else, or be gone already.
    for (const folder of [FOLDER, dirname(FOLDER)])
      parsing.unlessItFails(() => rmdirSync(join(this.files.root, folder)));
  }

  #path(id: string): string {
    return this.files.writable(this.location(id));
  }

  #factsOf(id: string, path: string): IssueFacts | undefined {
    const entry = statSync(path, { throwIfNoEntry: false });
    const stamp = `${entry?.ino} ${entry?.size} ${entry?.ctimeMs}`;
    const known = parsed.get(path);
    if (known?.stamp === stamp) return known.facts;
    const facts = this.read(id)?.facts;
    if (facts) parsed.set(path, { stamp, facts });
    return facts;
  }
}

export function fileNameOf(id: string): string {
  if (isId(id)) return `${id}.md`;
  throw new FixbookError('bad-issue-id', `${wording.preview(id)} cannot be the id of an issue.`, {
    hint: `An id is the name of a file in ${FOLDER}, without ".md".`,
  });
}

/** Hidden files are editors' locks and backups. */
function isId(id: string): boolean {
  return /^[^./\\\0][^/\\\0]*$/.test(id) && id.toLowerCase() !== 'readme';
}
