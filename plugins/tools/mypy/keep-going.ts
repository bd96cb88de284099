// mypy gives up on everything at the first file that it cannot take. This sets such files aside, and asks again.
import { writeFileSync } from 'node:fs';
import { basename, join, normalize } from 'node:path';
import { argv, type Finding, type MeasureRequest, type Report } from '../../../sdk/index.js';

/** An argument for fixbook, which mypy never sees. */
export const KEEP_GOING = '--fixbook-keep-going';

/** Each costs a run of mypy. With more, it counts as having failed altogether. */
const MOST_TRIES = 20;
/** It stands in for a file, so that what imports the file is still checked. */
const ANY_MODULE = 'from typing import Any\n\ndef __getattr__(name: str) -> Any: ...\n';
const CRASHED_ON = /^([^\s:][^:\n]*\.pyi?)(?::\d+)*: error: INTERNAL ERROR/m;

interface Obstacle {
  readonly file: string;
  /** Its name is what is wrong, so nothing can stand in for it. */
  readonly isMisnamed: boolean;
  readonly findings: readonly Finding[];
}

const skipped = (file: string, why: string): Finding => ({
  tool: 'mypy',
  kind: 'unreadable',
  file,
  message: `mypy ${why}`,
});

/** The file that stopped a run, if one did. */
function obstacleIn({ findings }: Report): Obstacle | undefined {
  for (const { kind, file: printed = '', message } of findings) {
    const crashedOn = kind === 'unreadable' && CRASHED_ON.exec(message)?.[1];
    if (crashedOn) {
      const file = normalize(crashedOn);
      return { file, isMisnamed: false, findings: [{ ...skipped(file, 'crashed on it'), code: 'panic' }] };
    }
    if ((kind !== 'syntax' && kind !== 'config') || !/\.pyi?$/.test(printed)) continue;
    const file = normalize(printed);
    const isMisnamed = /^(Duplicate module named|Source file found twice|This file shadows)/.test(message);
    const syntax = findings.filter((one) => one.kind === 'syntax' && one.file === printed);
    const why = syntax.length > 0 ? 'stops at an error in it' : `refuses it: ${message.replace(/\n.*/s, '')}`;
    return { file, isMisnamed, findings: [...syntax, skipped(file, why)] };
  }
  return undefined;
}

function argumentsAround(obstacles: readonly Obstacle[], args: readonly string[], standIn: string): string[] {
  const options = obstacles.flatMap(({ file, isMisnamed }) => {
    if (!isMisnamed) return ['--shadow-file', file, standIn, '--shadow-file', `./${file}`, standIn];
    return `--exclude=^${pathOf(file, isMisnamed).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`;
  });
  // An excluded file is still checked where it is named.
  const isLeftOut = (arg: string): boolean => obstacles.some((one) => one.isMisnamed && one.file === normalize(arg));
  return argv.plus(
    args.filter((arg) => !isLeftOut(arg)),
    ...options,
  );
}

/** A package whose name is taken goes as a whole. */
const pathOf = (file: string, isMisnamed: boolean): string =>
  isMisnamed && basename(file).startsWith('__init__.') ? file.replace(/__init__\.pyi?$/, '') || file : file;

export async function keepGoing(
  request: MeasureRequest,
  measure: (request: MeasureRequest) => Promise<Report>,
): Promise<Report> {
  const notebooks = request.args.filter((arg) => arg.endsWith('.ipynb'));
  const unread = notebooks.map((file) => skipped(file, 'does not read notebooks'));
  const args = request.args.filter((arg) => arg !== KEEP_GOING && !notebooks.includes(arg));
  if (notebooks.length > 0 && argv.separatePaths(args, (name) => name === '--python-version').paths.length === 0)
    return { exitCode: 0, findings: unread };

  const standIn = join(request.scratch, 'any_module.py');
  writeFileSync(standIn, ANY_MODULE);
  const obstacles: Obstacle[] = [];
  const isSetAside = (file = ''): boolean => obstacles.some((one) => one.file === normalize(file));
  for (;;) {
    const report = await measure({ ...request, args: argumentsAround(obstacles, args, standIn) });
    const obstacle = obstacleIn(report);
    const earlier = obstacles.flatMap(({ findings, file, isMisnamed }) =>
      findings.map((one) => ({ ...one, file: pathOf(file, isMisnamed) })),
    );
    if (!obstacle) {
      const rest = report.findings.filter(({ file }) => !isSetAside(file));
      return { ...report, findings: [...rest, ...earlier, ...unread] };
    }
    if (isSetAside(obstacle.file) || obstacles.length === MOST_TRIES) {
      const said = obstacle.findings[0]?.message;
      const message = `\`${request.shown}\` stops at ${obstacle.file}, and checks nothing else. ${said}`;
      return { ...report, findings: [...earlier, { tool: 'mypy', kind: 'unreadable', message }] };
    }
    obstacles.push(obstacle);
  }
}
