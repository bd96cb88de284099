import { argv, type JsonMap, textAt } from '../../../sdk/index.js';
import { chosenMembers, type Member, type Target, type Workspace } from './workspace.js';

const KINDS = { bin: '--bins', test: '--tests', example: '--examples', bench: '--benches' };
export const TARGET_FLAGS = ['--lib', '--all-targets', ...Object.values(KINDS)];
export const TARGET_OPTIONS = Object.keys(KINDS).map((kind) => `--${kind}`);

export interface Part {
  readonly member: string;
  /** A package's name for its library or first target, and `name (test "x")` for any other. */
  readonly name: string;
}

/**
 * What a build that kept going did not finish. It goes by target, since mending a library lets the errors in its own
 * package's binaries and tests appear.
 */
export function unfinishedParts(workspace: Workspace, options: readonly string[], records: readonly JsonMap[]): Part[] {
  const keysOf = (wanted: (record: JsonMap) => boolean): Set<string> =>
    new Set(records.filter(wanted).map((record) => `${record.package_id} ${textAt(record, 'target', 'src_path')}`));
  const built = keysOf(({ reason }) => reason === 'compiler-artifact');
  const failed = keysOf((record) => textAt(record, 'message', 'level').startsWith('error'));
  const chosen = chosenMembers(workspace, options);
  return workspace.packages.flatMap((member) =>
    member.targets
      .filter((target) => {
        const key = `${member.id} ${target.src_path}`;
        return failed.has(key) || (!built.has(key) && chosen.includes(member) && isChosen(target, options));
      })
      .map((target) => ({ member: member.name, name: partName(member, target) })),
  );
}

function isChosen({ name, kind: [kind = ''], test, ...target }: Target, options: readonly string[]): boolean {
  if (argv.valuesOf(options, `--${kind}`).includes(name)) return true;
  if (kind === 'custom-build' || target['required-features']) return false;
  if (argv.has(options, '--all-targets') || (test && argv.has(options, '--tests'))) return true;
  const flag = Object.entries(KINDS).find(([one]) => one === kind)?.[1];
  // Every other target needs the library.
  if (flag === undefined) return true;
  return argv.has(options, flag) || (kind === 'bin' && !argv.has(options, ...TARGET_FLAGS, ...TARGET_OPTIONS));
}

export function partName({ name, targets }: Member, target: Target): string {
  return target === targets[0] ? name : `${name} (${target.kind[0]} "${target.name}")`;
}
