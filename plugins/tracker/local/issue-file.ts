import { isNode, parseDocument } from 'yaml';
import { documents, type Files, isMap, type Json, type JsonMap } from '../../../sdk/index.js';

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

/** Markdown under YAML frontmatter. What a person wrote there stays as they laid it out. */
export class IssueFile {
  private constructor(
    private readonly fields: JsonMap,
    private markdown = '',
    private readonly yaml = '',
  ) {}

  static blank(): IssueFile {
    return new IssueFile({ version: VERSION });
  }

  /** Null when there is no such file. */
  static read(files: Files, name: string): IssueFile | null {
    const text = files.read(name)?.text;
    if (text === undefined) return null;
    const refuse = (start: number, message: string): Error =>
      documents.brokenFile({ file: name, text, start, end: start + 1 }, 'bad-issue', message, HINT);

    const { opening, yaml, closing, body } = documents.splitFrontmatter(text);
    if (!closing) throw refuse(0, 'An issue starts with YAML between two lines of "---".');
    const head = opening + yaml;
    const data = documents.parseYaml(head, name);
    if (!isMap(data)) throw refuse(text.indexOf('\n') + 1, 'The frontmatter must be a map of fields.');
    for (const [field, expected, holds] of FIELD_RULES) {
      const value = data[field] ?? null;
      if (value === null || holds(value)) continue;
      const node = parseDocument(head).get(field, true);
      throw refuse((isNode(node) && node.range?.[0]) || 0, `"${field}" must be ${expected}.`);
    }
    return new IssueFile(data, body, yaml);
  }

  get facts(): IssueFacts {
    const { fields } = this;
    const { title, key = null, status, labels, comments, filed_in, closed_in, unsent_close } = fields;
    return {
      title: String(title ?? ''),
      key: key === null ? null : String(key),
      body: this.markdown.replace(/^\n/, '').replace(/\n$/, ''),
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
    Object.assign(this.fields, fields);
    return this;
  }

  setBody(body: string): this {
    this.markdown = body === '' ? '' : `\n${body.replaceAll('\r\n', '\n')}\n`;
    return this;
  }

  addComment(comment: JsonMap): this {
    return this.set({ comments: [...((this.fields.comments as Json[] | null) ?? []), comment] });
  }

  get text(): string {
    return `---\n${documents.formatYaml(this.fields, this.yaml)}---\n${this.markdown}`;
  }
}

function addressIn(value: Json | undefined): RemoteAddress | null {
  return isMap(value) ? { tracker: String(value.tracker), issue: String(value.issue) } : null;
}
