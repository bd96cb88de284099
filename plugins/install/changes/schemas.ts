import { flag, inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';

const unmetPeer = outputOf({
  package: text('The installed package that has the need.'),
  version: text('Its version.'),
  peer: text('What it needs.'),
  range: text('The versions of that which it accepts.'),
  found: text('The version that it gets, or empty.'),
});

const changedDependency = outputOf({
  name: text('As the manifest has it now.'),
  was: text('Its name before. Only that of a Go module or a renamed crate can differ.'),
  ecosystem: { enum: ['javascript', 'python', 'go', 'rust'], description: 'Whose package it is.' },
  manifests: texts('Those in which it changed in this way.'),
  change: {
    enum: ['added', 'removed', 'upgraded', 'downgraded', 'redeclared'],
    description: 'It is `redeclared` when the version is the same, or the two cannot be compared.',
  },
  from: text('The version that was locked, or else the lowest that was allowed. Empty when there is none.'),
  to: text('The same afterwards. Without a lock, it is the installed version if that is allowed.'),
  is_major: flag('By semver, the two need not be compatible.'),
  declared_from: text('What the manifest said, or its catalog, or an override.'),
  declared_to: text('The same afterwards.'),
  installed: text('The version that is installed, or empty.'),
  changelog: text("The absolute path of the installed package's changelog, or empty."),
  unmet_peers: {
    type: 'array',
    items: unmetPeer,
    description: 'What it needs and does not get, and what needs another version of it. For Python, any requirement.',
  },
});

export const changesInput = inputOf(
  {
    since: text('The id of a snapshot.'),
    until: text('The id of a later snapshot. By default, the files as they are now.'),
    declared_only: flag('Read only manifests and lock files, and nothing that is installed.'),
  },
  ['since'],
);

export const changesOutput = outputOf({
  dependencies: { type: 'array', items: changedDependency, description: 'In order of name.' },
});

const entry = outputOf({
  version: text('The release that it is under.'),
  heading: text('The headings between that and it, or empty.'),
  text: text('A paragraph or a list item, with what belongs to it. Links have lost their addresses.'),
  names: texts('Those of `names` that are words of it.'),
});

export const changelogInput = inputOf(
  {
    path: text('A `changelog` that install.changes gave.'),
    from: text('One version.'),
    to: text('Another. The releases after the older of the two are read, up to the newer.'),
    names: texts('Words to look for.'),
    longest: { type: 'integer', minimum: 1, default: 600, description: 'The most characters of an entry.' },
  },
  ['path', 'from', 'to'],
);

export const changelogOutput = outputOf({
  entries: {
    type: 'array',
    items: entry,
    description: "In the file's order. Of over 2,000, those with `names` stay first.",
  },
});

export type UnmetPeer = Shape<typeof unmetPeer>;
export type ChangedDependency = Shape<typeof changedDependency>;
export type Entry = Shape<typeof entry>;
