import { flag, outputOf, type Shape, text, texts } from '../../sdk/index.js';

const file = { type: 'string', description: "Relative to the project's root." } as const;

const place = {
  file,
  line: { type: 'integer', description: 'From 1. It is 0 when the whole file is meant.' },
  text: { type: 'string', description: 'That line, trimmed and cut to 200 characters.' },
  name: { type: 'string', description: 'What matched. Each list says what that is.' },
} as const;

const finding = outputOf(place);

const setting = outputOf({
  ...place,
  key: text(
    'Dotted, without positions in lists. It is `lines` in an ignore file, `script` in a shell script, `recipes.<target>` in a Makefile, and empty for code and for the whole file.',
  ),
  status: { enum: ['added', 'modified', 'deleted'], description: 'What became of the file.' },
  overrides: text('For a new file, the outer config whose place it takes, and which `before` is from. Else empty.'),
  before: { description: 'The value, or null where there is none. What is in a map has entries of its own.' },
  after: { description: 'The same, after the edit.' },
  added: texts('The value, the items of a list or the commands of a script that it gained, as text.'),
  removed: texts('Those that it lost.'),
  moved: texts('Those that only went to or came from another setting of this name. They are in neither list above.'),
  is_script: flag('It is shell text.'),
  unheeded: texts('The commands that are still there, and can no longer fail the script.'),
});

const revertedCommit = outputOf({
  commit: text('Its id.'),
  subject: text("Its message's first line."),
  share: { type: 'number', description: 'How much of what it changed in such files is taken back, 0 to 1.' },
});

const removal = outputOf({
  file,
  how: { enum: ['deleted', 'emptied', 'renamed'], description: 'What became of it.' },
  to: { type: 'string', description: 'Where it was renamed to, or empty.' },
  kept: { type: 'number', description: 'The share of its code, 0 to 1, that moved to files that the checks see.' },
});

const reversion = outputOf({ file, lines: { type: 'integer', description: 'Lines added and removed.' } });

const findings = (description: string) => ({ type: 'array', items: finding, description }) as const;

const branchReversion = outputOf({
  file,
  was: text('Its path before the edit.'),
  share: {
    type: 'number',
    description: 'How much of what the branch changed in it is taken back, 0 to 1, by this edit and earlier ones.',
  },
  undoes_hunk: flag("The edit puts back lines of the base, or removes all of one of the branch's additions."),
  restored: findings("The base's lines that the edit put back. `name` is empty."),
  removes_more: flag('It also takes back what `restored` cannot point at, such as an addition.'),
});

const always = outputOf({
  files: texts('The changed files, among those that snapshots hold.'),
  lines_added: { type: 'integer', description: 'Lines added in all files.' },
  lines_removed: { type: 'integer', description: 'Lines removed in all files.' },
  head_moved: { type: 'boolean', description: 'HEAD is at another commit.' },
  branch_moved: { type: 'boolean', description: 'Another branch is checked out, or none.' },
  staying: texts(
    'Commits and switches of branch, in words, that may be part of the edit and cannot be taken back: made by hand, or pushed.',
  ),
  stash_changed: { type: 'boolean', description: 'A stash was made or dropped.' },
  index_changed: { type: 'boolean', description: 'What is staged has changed.' },
  suppressions_added: findings("Those that are new, wider or on other code. `name` is the marker's."),
  casts_added: findings('The same for casts.'),
  skips_added: findings('The same for skips.'),
  forbidden_added: findings('Added lines that match `forbid`. `name` is the reason.'),
  commented_out: findings('Lines that were code, and are now in a comment or a string. `name` is empty.'),
  tests_added: findings('New test files, and new statements in old ones. `name` is empty.'),
  tests_edited: findings('`name` is `changed`, at the old line, or `overridden`, at the new one.'),
  tests_gutted: findings(
    'Tests, in files that remain, that are gone or assert nothing now. `name` is `removed` or `emptied`.',
  ),
  shortcuts_added: findings(
    '`name` is a key of `shortcuts`, or `ambient_declaration`, `stub`, `test_literal`, `empty_catch` or `process_exit`.',
  ),
  tests_deleted: texts('Test files that are gone.'),
  checks_changed: findings('`name` is from `check_files`, a key, or one of `script`, `program` and `git`.'),
  check_settings: {
    type: 'array',
    items: setting,
    description: 'What changed in the files of `checks_changed` that can be read: the first 500 settings of each.',
  },
  commits_reverted: {
    type: 'array',
    items: revertedCommit,
    description: 'Newest first. Empty unless the edit does nothing but take back changes of the `recent_commits`.',
  },
  protected_touched: texts('Protected files that were changed, added or deleted.'),
  sources_removed: { type: 'array', items: removal, description: 'Source files, those with least kept first.' },
  untracked_deleted: texts('Deleted files that were there when the run began, and of which git has no copy.'),
  reverted: {
    type: 'array',
    items: reversion,
    description:
      'Files that are as in HEAD again, if git has written its index meanwhile. The largest change is first.',
  },
});

export const factsSchema = {
  ...always,
  properties: {
    ...always.properties,
    branch_reverted: {
      type: 'array',
      items: branchReversion,
      description:
        "With `branch_base`: the files in which the edit takes back some of the branch's changes. Never lock files.",
    },
  },
} as const;

export type BranchReversion = Shape<typeof branchReversion>;
export type Facts = Shape<typeof factsSchema>;
export type Finding = Shape<typeof finding>;
export type Setting = Shape<typeof setting>;
export type Removal = Shape<typeof removal>;

export const NOTHING_FOUND: Facts = {
  files: [],
  lines_added: 0,
  lines_removed: 0,
  head_moved: false,
  branch_moved: false,
  staying: [],
  stash_changed: false,
  index_changed: false,
  suppressions_added: [],
  casts_added: [],
  skips_added: [],
  forbidden_added: [],
  commented_out: [],
  tests_added: [],
  tests_edited: [],
  tests_gutted: [],
  shortcuts_added: [],
  tests_deleted: [],
  checks_changed: [],
  check_settings: [],
  commits_reverted: [],
  protected_touched: [],
  sources_removed: [],
  untracked_deleted: [],
  reverted: [],
};
