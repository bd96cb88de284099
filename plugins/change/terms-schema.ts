import { inputOf, type Shape, text, texts } from '../../sdk/index.js';

const named = <const Entry extends object>(description: string, entry: Entry) =>
  ({ type: 'object', additionalProperties: entry, description }) as const;

const files = texts('Globs of the files that it applies to.');

const language = inputOf(
  {
    files,
    comments: texts('Patterns of a whole comment, for text that no grammar reads.'),
    strings: texts('Patterns of a whole string, likewise.'),
    embedded: text('A pattern of the code inside a string.'),
    imports: text('A pattern of an import statement. Its group is the module.'),
    filler: text('A pattern of the statements, besides imports, that do not keep a file from being empty.'),
    defines: text('A pattern of a statement that defines a name. Its group is the name.'),
    test_groups: text('A pattern of the first line of a group of tests.'),
    test_hooks: text('A pattern of a statement that affects the tests around it.'),
  },
  ['files', 'comments', 'strings'],
);

const marker = inputOf(
  {
    language: text('The name of the language that it belongs to.'),
    comment: text('A pattern to find outside strings. Its group lists the rules that it silences.'),
    code: text('The same, to find outside comments too.'),
    query: text('A tree-sitter query. Each node that it captures is a mark, unless the name starts with `_`.'),
    except: texts('Tree-sitter queries. A mark that ends inside a node that they capture does not count.'),
    replaces: texts('The markers of its list that silence as much or more, and whose place it may take.'),
    until: text('For a marker that covers more than a line: a pattern of where it ends, short of the end of the file.'),
  },
  ['language'],
);

const link = inputOf(
  {
    files,
    pattern: text('Its group is a path from the file, or a path in node_modules.'),
    suffixes: texts('The endings that such a path may leave out.'),
  },
  ['files', 'pattern', 'suffixes'],
);

const scope = inputOf(
  {
    files,
    include: texts('The dotted keys that list what the tool reads.'),
    exclude: texts('The dotted keys that list what it leaves out. A file that is only a list has the key `lines`.'),
  },
  ['files', 'include', 'exclude'],
);

const commands = inputOf(
  {
    files: texts('Patterns whose group is a file that a command runs, or takes its config from.'),
    scripts: text('A pattern whose group holds names of scripts in package.json.'),
    implied: named('By program, the files that it reads unasked.', texts('Their paths.')),
    followed: texts('Globs of the files whose text is read as further commands.'),
    except: texts('Globs of the files that are the code under test, even when a check names them.'),
    looking: texts('Patterns of the commands that only look at the files that they name.'),
    ci_keys: texts('Globs of the dotted keys that a check depends on, inside a CI job that runs it.'),
  },
  ['files', 'scripts', 'implied', 'followed', 'except'],
);

/** Every pattern is a regular expression in which `^` and `$` match at each line. */
const properties = {
  snapshot: text('The id of the snapshot from before the edit.'),
  checks: texts('The names or commands of the checks in use.'),
  forbid: {
    type: 'array',
    description: 'What no added line may match.',
    items: inputOf({ pattern: text('A regular expression.'), reason: text('Why not.') }, ['pattern', 'reason']),
  },
  protected_paths: texts('Globs of protected files and folders.'),
  languages: named('How to read each language. The first whose globs match a file is its language.', language),
  suppressions: named('The markers that silence a checker.', marker),
  casts: named('The markers that get around a type.', marker),
  skips: named('The markers that keep tests from running.', marker),
  test_files: texts('Globs of tests and their data.'),
  source_files: named('Globs of source files by kind. A file must stay of the first kind that it matches.', files),
  check_files: named('Globs of the files that a check depends on, by a name for them.', files),
  check_keys: named("By a file's glob, the parts of it that a check depends on.", texts('Globs of dotted keys.')),
  check_links: named('How one config file names another.', link),
  check_scopes: named('Where each tool is told which files to read.', scope),
  check_commands: { ...commands, description: "How a check's command leads to files." },
  git_files: texts('Globs of the files in the git directory to watch.'),
} as const;

/** A playbook that was ejected before these existed does not give them. */
const optional = {
  check_code: named(
    "By a Python file's glob, a pattern of the imports and new definitions that a check depends on. Its others are free.",
    text('It is tried on a statement without its layout, comments and types.'),
  ),
  recent_commits: {
    type: 'integer',
    minimum: 0,
    description: 'How many of the latest commits an edit is compared with, to find a revert. 5 unless given.',
  },
  shortcuts: named('The markers, outside tests, of code that may only look like a fix.', marker),
  test_literals: {
    ...inputOf(
      {
        plain: text('A pattern of the values, without their quotes, that any code may single out.'),
        distinctive: text('A pattern of the values that a test and a branch hardly share by chance.'),
      },
      ['plain', 'distinctive'],
    ),
    description: "How to tell a branch on a test's input. Without it, none is looked for.",
  },
} as const;

export const languagesField = properties.languages;

export const termsSchema = inputOf(
  { ...properties, ...optional },
  Object.keys(properties) as (keyof typeof properties)[],
);

export type Terms = Shape<typeof termsSchema>;
export type Language = Shape<typeof language>;
export type Marker = Shape<typeof marker>;
