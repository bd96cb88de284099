// Takes a log apart into what each command printed, without what CI services and task runners put before its lines.
import { relative } from 'node:path';
import { type Package, plainText } from '../../../sdk/index.js';

export interface Stream {
  /** The folder of the package that printed it, where the log says. */
  readonly folder?: string;
  readonly lines: string[];
}

/** Outermost first. Each is taken off once. */
const STAMPS = [
  // GitHub Actions, also as `gh run view --log` gives it, and GitLab with its stream's number.
  /^(?:[^\t]{0,200}\t[^\t]{0,200}\t)?\d{4}-\d\d-\d\dT[\d:.]{8,20}Z(?: \d\d[OE]\+?)?(?: |$)/,
  // Jenkins.
  /^\[(?:\d{4}-\d\d-\d\d[T ])?\d\d:[\d:.]{5,15}Z?\](?: |$)|^\d\d:\d\d:\d\d(?: {1,2}|$)/,
  /^##\[(?:error|warning|notice)\]|^(?:Error|Warning): (?=\S+[(:]\d| +\d+:\d+ )/,
  // Docker's build steps, and the summary of one that failed.
  /^(?:#\d+ )?\d+\.\d{1,3}(?: |$)/,
];
/** Docker Compose's, and inside that those of concurrently, Yarn and Jenkins's stages. `[warn]` is Prettier's own. */
const LABEL = /^(?:([\w.-]{1,80}[-_]\d+) {1,40}\|(?: |$))?(?:\[(?!warn\]|error\])([\w@/.:* -]{1,80})\]:?(?: |$))?/;
/** turbo's `@x/a:lint: ` and `@x/a#lint: `, pnpm's `packages/a lint: `, and lerna's `@x/a: `. */
const TASK = /^([\w@/.-]{1,200})(?:[:# ][A-Za-z][\w:.-]{0,80}?)?:(?: |$)/;
/** A line after which all output is one package's: of npm and pnpm, nx, turbo's groups, and make. */
const HEADING =
  /^> (?:nx run ([^\s:]+):|(@?[^\s@]+)@\S* )|^(?:##\[group\]|::group::)(?:([^\s:]+):\S+$)?|^make\S*: (?:Entering directory '(.+)'|Leaving)/;

export function streamsIn(log: string, root: string, packages: readonly Package[]): Stream[] {
  const folders = new Map<string, string>([
    ['.', root],
    ['//', root],
  ]);
  for (const { name, folder } of packages) folders.set(name, folder).set(relative(root, folder), folder);
  // pnpm cuts a long path at its start, and make gives a whole one.
  const folderOf = (name = ''): string | undefined =>
    folders.get(name) ??
    (/^\.\.\.|^\//.test(name)
      ? packages.find(
          ({ folder }) => folder.endsWith(name.replace(/^\.\.\./, '')) || name.endsWith(`/${relative(root, folder)}`),
        )?.folder
      : undefined);

  const streams: Stream[] = [];
  const open = new Map<string, Stream>();
  for (const printed of plainText(log).split('\n')) {
    let line = STAMPS.reduce((rest, stamp) => rest.replace(stamp, ''), printed);
    const [label = '', service, name] = LABEL.exec(line) ?? [];
    line = line.slice(label.length);
    const [task = '', owner = ''] = TASK.exec(line) ?? [];
    const taskFolder = folderOf(owner);
    // A package may be called `error` or `help`, so its bare name is a prefix only with a scope.
    const isTask =
      task.length > owner.length + 2 ? taskFolder !== undefined || /^@|^\.\.\./.test(owner) : owner.startsWith('@');
    if (isTask) line = line.slice(task.length);

    const key = label.trim() + (isTask ? task.trim() : '');
    const heading = HEADING.exec(line);
    let stream = open.get(key);
    if (!stream || heading) {
      const folder =
        (isTask ? taskFolder : undefined) ?? folderOf(heading?.slice(1).find(Boolean)) ?? folderOf(name ?? service);
      stream = { folder, lines: [] };
      streams.push(stream);
      open.set(key, stream);
    }
    stream.lines.push(line);
  }
  return streams;
}
