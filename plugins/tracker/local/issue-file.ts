import { Document, isNode, isSeq } from 'yaml';
import {
  brokenFile,
  inStyleOf,
  isMap,
  type Json,
  type JsonMap,
  normalText,
  parseYaml,
  readTextFile,
  replaceFile,
  splitFrontmatter,
  type TextFile,
  YAML_LAYOUT,
} from '../../../sdk/index.js';

const VERSION = 1;
const HINT = 'Mend the file, or move it out of the issues folder. fixbook has not changed it.';

const isText = (value: Json | undefined): boolean => value !== undefined && typeof value !== 'object';
const isComment = (value: Json): boolean => isText(isMap(value) ? value.body : value);
const FIELD_RULES: [field: string, expected: string, holds: (value: Json) => boolean][] = [
  ['version', `${VERSION}, the format that this fixbook reads`, (value) => value === VERSION],
  ['title', 'text', isText],
  ['key', 'text', isText],
  ['status', 'text', isText],
  ['labels', 'a list of texts', (value) => Array.isArray(value) && value.every(isText)],
  ['comments', 'a list of texts, or of maps with a `body`', (value) => Array.isArray(value) && value.every(isComment)],
];

export type RemoteAddress = { readonly tracker: string; readonly issue: string };

/** What an issue's file says. */
export interface IssueFacts {
  readonly title: string;
  readonly key: string | null;
  readonly body: string;
  readonly labels: string[];
  readonly comments: { readonly body: string; readonly step: Json | undefined }[];
  readonly isOpen: boolean;
  readonly filedIn: Json | undefined;
  readonly closedIn: Json | undefined;
  /** The issue in another tracker that this one became. */
  readonly movedTo: RemoteAddress | null;
  /** The issue in another tracker that this file's comments, and its closing, have yet to reach. */
  readonly unsentTo: RemoteAddress | null;
  readonly unsentClose: string | null;
}

/** Markdown under YAML frontmatter. Changes go through the parsed document, so that what a person wrote there stays. */
export class IssueFile {
  readonly #frontmatter: Document;
  readonly #source: TextFile | null;
  #markdown: string;

  private constructor(frontmatter: Document, markdown: string, source: TextFile | null) {
    this.#frontmatter = frontmatter;
    this.#markdown = markdown;
    this.#source = source;
  }

  static blank(): IssueFile {
    return new IssueFile(new Document({ version: VERSION }), '', null);
  }

  /** Null when there is no such file. `name` is what messages call it. */
  static read(path: string, name: string): IssueFile | null {
    const source = readTextFile(path, name);
    if (!source) return null;
    const { text } = source;
    const refuse = (start: number, message: string): Error =>
      brokenFile({ file: name, text, start, end: start + 1 }, 'bad-issue', message, HINT);

    const parts = splitFrontmatter(text);
    if (!parts) throw refuse(0, 'An issue starts with YAML between two lines of "---".');
    const { document, data } = parseYaml(text, name, parts.end);
    if (!isMap(data)) throw refuse(text.indexOf('\n') + 1, 'The frontmatter must be a map of fields.');
    for (const [field, expected, holds] of FIELD_RULES) {
      const value = data[field] ?? null;
      if (value === null || holds(value)) continue;
      const node = document.get(field, true);
      throw refuse((isNode(node) && node.range?.[0]) || 0, `"${field}" must be ${expected}.`);
    }
    return new IssueFile(document, parts.body, source);
  }

  get facts(): IssueFacts {
    const fields: JsonMap = this.#frontmatter.toJS();
    const { title, key = null, status, labels, comments, filed_in, closed_in, unsent_close } = fields;
    return {
      title: String(title ?? ''),
      key: key === null ? null : String(key),
      body: this.#markdown.replace(/^\n/, '').replace(/\n$/, ''),
      labels: Array.isArray(labels) ? labels.map(String) : [],
      comments: (Array.isArray(comments) ? comments : []).map((comment) =>
        isMap(comment)
          ? { body: String(comment.body), step: comment.step }
          : { body: String(comment), step: undefined },
      ),
      isOpen: status !== 'closed',
      filedIn: filed_in,
      closedIn: closed_in,
      movedTo: addressIn(fields.moved_to),
      unsentTo: addressIn(fields.unsent_to),
      unsentClose: typeof unsent_close === 'string' ? unsent_close : null,
    };
  }

  set(fields: JsonMap): this {
    for (const [field, value] of Object.entries(fields)) this.#frontmatter.set(field, value);
    return this;
  }

  setBody(body: string): this {
    this.#markdown = body === '' ? '' : `\n${normalText(body)}\n`;
    return this;
  }

  addComment(comment: JsonMap): this {
    const comments = this.#frontmatter.get('comments');
    if (isSeq(comments)) comments.add(comment);
    else this.set({ comments: [...(this.#frontmatter.toJS().comments ?? []), comment] });
    return this;
  }

  save(path: string): void {
    const yaml = this.#frontmatter.toString({ ...YAML_LAYOUT, directives: true });
    replaceFile(path, inStyleOf(this.#source, `${yaml}---\n${this.#markdown}`));
  }
}

function addressIn(value: Json | undefined): RemoteAddress | null {
  return isMap(value) ? { tracker: String(value.tracker), issue: String(value.issue) } : null;
}
