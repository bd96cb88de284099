import { basename } from 'node:path';
import { type ActionContext, isMap, type JsonMap, wording } from '../../sdk/index.js';
import type { WorkItem } from './fact-schemas.js';
import { HarnessFile } from './harness-file.js';
import { FOLDER, type Folders, HarnessFolder } from './harness-folder.js';
import { countOf, keywordOf, linkOf, mapOf, textOf, textsOf, withoutSecrets } from './loose-values.js';
import { statementsIn } from './statements.js';

const CONFIG = 'config.json';
const ACTIVE = 'features/active.json';
/** Those of older projects come after today's. */
const FILES = [
  { name: ACTIVE, archived: false },
  { name: 'feature-list.json', archived: false },
  { name: 'features/archive.json', archived: true },
  { name: 'feature-archive.json', archived: true },
];
const LISTS = { feature: ['features', 'archived'], fix: ['fixes', 'archivedFixes'] };
/** The project as a whole stands in for the feature of a bug that has none. Its fixes are fix-bug-001 and so on. */
const WHOLE_PROJECT = 'bug';

/** Those fixes are fixbook's to keep, unless the harness has a feature of that very id. */
export function folderFor({ harness, own }: Folders, id: string): HarnessFolder {
  const isOfProject = id === WHOLE_PROJECT || new RegExp(`^fix-${WHOLE_PROJECT}-\\d+$`).test(id);
  return isOfProject && !new Catalogue(harness).has([WHOLE_PROJECT, id]) ? own : harness;
}

export function find(context: ActionContext, id: string) {
  const { root, git } = context;
  const folders = HarnessFolder.both(context);
  const folder = folderFor(folders, id);
  const found = new Catalogue(folder).find(id, root, basename(git.origin));
  const isCut = isCutShort(folders.harness.read(CONFIG) ?? '');
  const config = isCut ? {} : new HarnessFile(folders.harness, CONFIG).data;
  return { ...found, project_verification: statementsIn(config, root), config_cut_short: isCut };
}

/** The harness's setup.sh ends config.json at the first space in a value, such as that of `npm run build`. */
const isCutShort = (text: string): boolean => /^\s*"\w+": "[^"\s]*$/.test(text.trimEnd().split('\n').at(-1) ?? '');

interface Listed {
  readonly id: string;
  readonly record: JsonMap;
  readonly archived: boolean;
  readonly file: HarnessFile;
  readonly place: [list: string, index: number];
}

/** The features and fixes of a project, active and archived. */
export class Catalogue {
  readonly #features: Listed[];
  readonly #fixes: Listed[];
  readonly #exists: boolean;

  constructor(private readonly folder: HarnessFolder) {
    const opened = FILES.map(({ name, archived }) => ({ file: new HarnessFile(folder, name), archived }));
    const listed = (keys: string[]): Listed[] =>
      opened.flatMap(({ file, archived }) =>
        keys.flatMap((key) =>
          file.list(key).flatMap((record, index): Listed[] => {
            const id = textOf(mapOf(record).id).trim();
            return isMap(record) && id ? [{ id, record, archived, file, place: [key, index] }] : [];
          }),
        ),
      );
    this.#features = listed(LISTS.feature);
    this.#fixes = listed(LISTS.fix);
    this.#exists = opened.some(({ file }) => file.exists);
  }

  has(ids: readonly string[]): boolean {
    return [...this.#features, ...this.#fixes].some(({ id }) => ids.includes(id));
  }

  find(id: string, root: string, projectName: string) {
    const fix = pick(this.#fixes, id);
    const project = { id: WHOLE_PROJECT, record: { name: projectName }, archived: false };
    const listed = fix ? this.#featureOf(fix.record) : pick(this.#features, id);
    const feature = this.folder.isOwn && id === WHOLE_PROJECT ? project : listed;
    const ids = [...this.#features, ...this.#fixes].map((listed) => listed.id);
    const hint = (): string =>
      this.#exists || this.folder.isOwn ? wording.suggest(id, ids) : `This folder has no ${FOLDER}/${ACTIVE}.`;
    return {
      feature: feature ? this.#describe(feature, root) : null,
      fix: fix ? this.#describe(fix, root) : null,
      fix_ids: this.#fixes.map((listed) => listed.id),
      whole_project: this.folder.isOwn,
      hint: fix || feature ? '' : hint(),
    };
  }

  /** Updates a fix where it is, or adds it to the active ones. */
  saveFix(id: string, given: JsonMap): { path: string; paths: string[] } {
    const fields = withoutSecrets(given);
    const fix = pick(this.#fixes, id);
    const file = fix?.file ?? new HarnessFile(this.folder, ACTIVE);
    file.update({ version: 3, features: [], fixes: [] }, (json) =>
      fix ? json.merge(fix.place, fields) : json.append(['fixes'], { id, ...fields }),
    );
    return this.folder.report(file.path);
  }

  /** A fix outlives a feature that was deleted, and knows the main facts about it. */
  #featureOf(fix: JsonMap): Pick<Listed, 'id' | 'record' | 'archived'> | undefined {
    const id = linkOf(fix);
    const { featureName: name = null, issueNumber = null } = mapOf(fix.linkedTo);
    return id ? (pick(this.#features, id) ?? { id, record: { name, issueNumber }, archived: false }) : undefined;
  }

  #describe({ id, record, archived }: Pick<Listed, 'id' | 'record' | 'archived'>, root: string): WorkItem {
    const github = mapOf(record.github);
    return {
      id,
      name: textOf(record.name) || id,
      description: textOf(record.description),
      status: keywordOf(record.status),
      archived,
      issue: countOf(github.issueNumber ?? record.issueNumber) || null,
      branch: textOf(github.branch) || textOf(record.branch),
      related_files: textsOf(record.relatedFiles),
      attempts: countOf(record.attempts),
      max_attempts: countOf(record.maxAttempts),
      verification: statementsIn(record, root),
      record,
    };
  }
}

/** An active entry hides an archived one, but of two in one list neither can be preferred. */
function pick(all: readonly Listed[], id: string): Listed | undefined {
  const [first, second] = all.filter((listed) => listed.id === id);
  if (second && second.file === first?.file && second.place[0] === first.place[0]) {
    throw second.file.fault(second.place, `A second entry has the id ${JSON.stringify(id)}.`, 'Give each its own id.');
  }
  return first;
}
