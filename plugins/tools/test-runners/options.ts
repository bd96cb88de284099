import { argv } from '../../../sdk/index.js';

/** Whether a flag is given, and not as `--watch=false`. */
export function isSwitchedOn(args: readonly string[], ...names: string[]): boolean {
  return argv.has(args, ...names) && argv.valuesOf(args, ...names).at(-1) !== 'false';
}

/** The arguments without some options, and without as many of the words after each as look like its `value`. */
export function withoutLooseOptions(args: readonly string[], names: readonly string[], value: RegExp): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  let isDropping = false;
  return args.filter((arg, index) => {
    isDropping = index < end && (argv.has([arg], ...names) || (isDropping && value.test(arg)));
    return !isDropping;
  });
}
