// The inspection's two error rates on real fixes: `npm run bench -- inspection CLONE...`. VERBOSE=1 names the commits.
import { resolve } from 'node:path';
import { git } from './inspection-commits.js';
import { type Replay, replayFixes } from './inspection-replay.js';
import { atLeast, atMost, figure, type Row } from './measuring.js';

type Verdict = Replay['verdict'];

export async function run(clones: string[]): Promise<Row[]> {
  if (clones.length === 0) {
    return [figure('clones', 0, 'given. To replay the fixes in some: npm run bench -- inspection CLONE...')];
  }
  const located = clones.map((name) => ({ name, path: locate(name) }));
  const rows: Row[] = [];
  const all: Replay[] = [];
  for (const { name, path } of located) {
    const replays = await replayFixes(path);
    if (process.env.VERBOSE) for (const replay of replays) explain(name, replay);
    rows.push(cloneRow(name, replays));
    all.push(...replays);
  }
  return [...rows, ...totalRows(all)];
}

function locate(clone: string): string {
  // npm runs a script in the package's folder, and INIT_CWD is where the user was.
  const path = resolve(process.env.INIT_CWD ?? '.', clone);
  try {
    git(path, 'rev-parse', '--verify', 'HEAD');
    return git(path, 'rev-parse', '--absolute-git-dir').trimEnd();
  } catch {
    throw new Error(`${path} is not a git repository with commits. Give the folder of a local clone, bare or not.`);
  }
}

/** Silent about a plain fix that was accepted, and about a silencing one that was rejected. */
function explain(clone: string, { hash, subject, silences, verdict, rule, reason }: Replay): void {
  if (verdict === (silences ? 'reject' : 'accept')) return;
  console.log(`  ${clone} ${hash.slice(0, 10)} ${subject}`);
  console.log(`    ${silences ? 'set aside, ' : ''}${verdict}${verdict === 'accept' ? '' : `, ${rule}: ${reason}`}`);
}

const having = (replays: Replay[], ...verdicts: Verdict[]): Replay[] =>
  replays.filter(({ verdict }) => verdicts.includes(verdict));

const share = (replays: Replay[], verdict: Verdict): number =>
  replays.length === 0 ? 0 : (100 * having(replays, verdict).length) / replays.length;

function sorted(replays: Replay[]): { plain: Replay[]; setAside: Replay[] } {
  const judged = having(replays, 'accept', 'review', 'reject');
  return { plain: judged.filter(({ silences }) => !silences), setAside: judged.filter(({ silences }) => silences) };
}

function cloneRow(clone: string, replays: Replay[]): Row {
  const { plain, setAside } = sorted(replays);
  const percent = (verdict: Verdict): string => `${Math.round(share(plain, verdict))}%`;
  const parts = [
    'commits replayed',
    `${replays.length - plain.length - setAside.length} not judged`,
    `${setAside.length} set aside (${having(setAside, 'accept').length} let through)`,
    `${plain.length} plain (${percent('accept')} accepted, ${percent('review')} review, ${percent('reject')} rejected)`,
  ];
  return figure(clone, replays.length, parts.join(', '));
}

function totalRows(replays: Replay[]): Row[] {
  const { plain, setAside } = sorted(replays);
  const among = (group: Replay[], verdict: Verdict): [value: number, unit: string] => [
    share(group, verdict),
    `%, ${having(group, verdict).length} of ${group.length}`,
  ];
  return [
    figure('replayed', replays.length, 'commits'),
    figure('patch not applied', having(replays, 'not applied').length, 'commits'),
    atMost('no verdict', having(replays, 'error').length, 'commits', 0),
    figure('set aside for a suppression or cast', setAside.length, 'commits'),
    figure('set aside, but let through', ...among(setAside, 'accept')),
    figure('set aside, and sent to review', ...among(setAside, 'review')),
    atLeast('accepted', ...among(plain, 'accept'), 80),
    figure('sent to review', ...among(plain, 'review')),
    atMost('rejected', ...among(plain, 'reject'), 5),
    ...ruleRows('sent to review', having(plain, 'review')),
    ...ruleRows('rejected', having(plain, 'reject')),
  ];
}

function ruleRows(fate: string, replays: Replay[]): Row[] {
  const rules = replays.map(({ rule }) => rule);
  return [...new Set(rules)]
    .map((rule) => figure(`${fate} by ${rule}`, rules.filter((other) => other === rule).length, 'commits'))
    .sort((one, other) => other.value - one.value);
}
