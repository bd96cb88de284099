import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import glob from 'fast-glob';
import { disk, FixbookError, hasRedaction, type Json, type JsonMap, Secrets, wording } from '../../sdk/index.js';
import { type Resemblance, resemblanceTo } from './resemblance.js';
import type { Entry, SavedSkill } from './schemas.js';
import { formatSkill, parseSkill, SKILL_FORMAT, type Skill, sectionsOf } from './skill-file.js';

const PATCH = 'fix.patch';
const LESSONS = {
  name: 'learned-fixes',
  description: 'Lessons about debugging, each with the signal that it applies.',
};
const LEARNED_IN = /^\*\*Learned in:\*\* (.+)$/m;

const isForeign = ({ origin }: Entry): boolean => origin === 'other_project' || origin === 'unknown_project';

/** The skills that all of a user's projects share. */
export class Library {
  readonly #home: string;
  readonly #lessons: string;
  readonly #project: string;

  constructor(
    private readonly root: string,
    private readonly otherFolders: readonly string[],
  ) {
    this.#home = disk.dataHome();
    this.#lessons = join(this.#home, LESSONS.name, 'SKILL.md');
    this.#project = `${basename(root)} (${createHash('sha256').update(root).digest('hex').slice(0, 8)})`;
  }

  async search(texts: readonly string[], limit: number): Promise<Entry[]> {
    const resemblance = resemblanceTo(texts);
    const found = (await Promise.all(this.#files().map((file) => this.#entriesOf(file, resemblance)))).flat();
    const best = (isLesson: boolean): Entry[] =>
      found
        .filter(({ kind, score }) => (kind === 'lesson') === isLesson && (isLesson || score > 0))
        .sort((one, other) => other.score - one.score || Number(isForeign(one)) - Number(isForeign(other)))
        .slice(0, limit);
    return [...best(false), ...best(true)].map((entry) => {
      const patch = join(dirname(entry.path), PATCH);
      return entry.kind === 'fix' && existsSync(patch) ? { ...entry, patch: readFileSync(patch, 'utf8') } : entry;
    });
  }

  /** A skill of the same name is replaced only when it has the same key, and so never when a person wrote it. */
  save({ name: wanted, key, description, body, patch }: SavedSkill): { name: string; path: string } {
    const secrets = new Secrets();
    const stem = wording.slug(secrets.hide(wanted), 70) || 'skill';
    for (let number = 1; ; number += 1) {
      const name = number === 1 ? stem : `${stem}-${number}`;
      const path = join(this.#home, LESSONS.name, name, 'SKILL.md');
      if (existsSync(path) && parseSkill(readFileSync(path)).fields.key !== key) continue;
      // A patch with a hole in it would write that hole into a project.
      if (patch && !hasRedaction(secrets.hide(patch))) disk.replaceFile(join(dirname(path), PATCH), patch);
      else rmSync(join(dirname(path), PATCH), { force: true });
      const fields = {
        name,
        description: secrets.hide(description),
        version: SKILL_FORMAT,
        key,
        learned_in: this.#project,
      };
      disk.replaceFile(path, formatSkill(fields, secrets.hide(body)));
      return { name, path };
    }
  }

  mark(path: string, status: 'stale' | 'solved'): void {
    if (!this.#files().includes(path)) {
      throw new FixbookError('unknown-skill', `There is no skill at ${path}.`, {
        hint: 'Give a path that memory.search returned.',
      });
    }
    const { fields, frontmatter, body } = parseSkill(readFileSync(path));
    if (frontmatter === null)
      throw new FixbookError('bad-skill', `The frontmatter of ${path} is not valid YAML.`, {
        hint: 'Mend it. fixbook has not changed it.',
      });
    const change: JsonMap =
      status === 'stale' ? { stale_in: [...new Set([...[fields.stale_in ?? []].flat(), this.#project])] } : { status };
    disk.replaceFile(path, formatSkill({ ...fields, ...change }, body, frontmatter));
  }

  async addLesson(title: string, signal: string, lesson: string): Promise<{ added: boolean; path: string }> {
    const path = this.#lessons;
    const secrets = new Secrets();
    const heading = `Pattern: ${secrets.hide(title).replace(/\s+/g, ' ').trim()}`;
    const old = existsSync(path)
      ? readFileSync(path)
      : Buffer.from(formatSkill({ ...LESSONS, version: SKILL_FORMAT }, '# Learned patterns'));
    const alike = (await sectionsOf(parseSkill(old).body)).filter((section) => section.heading === heading);
    // Another item of a batch may have added one during that wait.
    if (existsSync(path) && !old.equals(readFileSync(path))) return this.addLesson(title, signal, lesson);
    if (alike.some(({ text }) => LEARNED_IN.exec(text)?.[1] === this.#project)) return { added: false, path };
    // An agent's words must not open a section of their own.
    const paragraphs = [`**Signal:** ${signal.replace(/\s+/g, ' ')}`, `**Lesson:** ${lesson.replace(/\s+/g, ' ')}`].map(
      (text) => secrets.hide(text),
    );
    const addition = `\n\n## ${heading}\n\n${paragraphs.join('\n\n')}\n\n**Learned in:** ${this.#project}\n`;
    disk.replaceFile(
      path,
      old.toString().trimEnd() + (old.includes('\r\n') ? addition.replaceAll('\n', '\r\n') : addition),
    );
    return { added: true, path };
  }

  #files(): string[] {
    const folders = [
      this.#home,
      ...this.otherFolders.map((folder) => resolve(this.root, folder.replace(/^~(?=\/|$)/, homedir()))),
    ];
    const options = { absolute: true, deep: 5, suppressErrors: true, ignore: ['**/node_modules/**'] };
    return [...new Set(folders.flatMap((cwd) => glob.sync('**/SKILL.md', { ...options, cwd }).sort()))];
  }

  async #entriesOf(path: string, resemblance: Resemblance): Promise<Entry[]> {
    const { fields, body }: Skill = parseSkill(readFileSync(path));
    const name = typeof fields.name === 'string' ? fields.name : basename(dirname(path));
    const sections = await sectionsOf(body);
    const shared = { path, patch: null, stale: [fields.stale_in ?? []].flat().includes(this.#project) };
    const lessons = sections.flatMap(({ heading, text }): Entry[] => {
      const title = /^Pattern\b[^:]*:\s*(.+)/i.exec(heading)?.[1];
      const signal = /\*\*Signal:?\*\*:?(.*?)(?:\n\n|\n\*\*|$)/is.exec(text)?.[1] ?? '';
      if (!title) return [];
      // Earlier versions added lessons to this file without saying where they learned them.
      const origin = this.#originOf(LEARNED_IN.exec(text)?.[1] ?? fields.learned_in, path === this.#lessons);
      return [{ ...shared, kind: 'lesson', name: title, text, origin, ...resemblance(`${title}\n${signal}`) }];
    });
    const pattern = sections.find(({ heading }) => /^error patterns?:?$/i.test(heading))?.text;
    if ((lessons.length > 0 && !pattern) || fields.status === 'solved') return lessons;
    const kind = name.startsWith('unsolved-') ? 'unsolved' : 'fix';
    const origin = this.#originOf(fields.learned_in, 'key' in fields);
    const likeness = resemblance(pattern ?? String(fields.description ?? ''));
    return [{ ...shared, kind, name, text: body, origin, ...likeness }, ...lessons];
  }

  #originOf(learnedIn: Json | undefined, isFromRun: boolean): Entry['origin'] {
    if (typeof learnedIn === 'string') return learnedIn === this.#project ? 'this_project' : 'other_project';
    return isFromRun ? 'unknown_project' : 'person';
  }
}
