// Reading and editing a tool's arguments. What follows a lone `--` is never taken for an option.

const optionsOf = (args: readonly string[]): readonly string[] =>
  args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
const nameOf = (arg: string): string => arg.split('=', 1)[0] ?? arg;

/** Whether one of these options is given, with or without a value. */
export function has(args: readonly string[], ...names: string[]): boolean {
  return optionsOf(args).some((arg) => names.includes(nameOf(arg)));
}

/** Each value that is given as `--name value` or `--name=value`. */
export function valuesOf(args: readonly string[], ...names: string[]): string[] {
  return optionsOf(args).flatMap((arg, index) => {
    if (!names.includes(nameOf(arg))) return [];
    return arg.includes('=') ? arg.slice(arg.indexOf('=') + 1) : (args[index + 1] ?? []);
  });
}

/** Whether a word is one of some `flags`, or one of some `valued` options or its value. */
function isAmong(args: readonly string[], index: number, flags: readonly string[], valued: readonly string[]): boolean {
  return [...flags, ...valued].includes(nameOf(args[index] ?? '')) || valued.includes(args[index - 1] ?? '');
}

/** The arguments without some `flags`, and without some `valued` options and their values. */
export function without(args: readonly string[], flags: readonly string[], valued: readonly string[] = []): string[] {
  const { length } = optionsOf(args);
  return args.filter((_, index) => index >= length || !isAmong(args, index, flags, valued));
}

/** Only the given `flags`, and the `valued` options with their values: for running the tool on other paths. */
export function only(args: readonly string[], flags: readonly string[], valued: readonly string[] = []): string[] {
  return optionsOf(args).filter((_, index) => isAmong(args, index, flags, valued));
}

/** Tells options from paths. Each option comes back as one word, `--name=value`, so that no value can pass for a path. */
export function separatePaths(
  args: readonly string[],
  takesValue: (name: string) => boolean,
): { options: string[]; paths: string[] } {
  const words = [...optionsOf(args)];
  const afterDashes = args.slice(words.length + 1);
  const options: string[] = [];
  const paths: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith('-')) paths.push(word);
    else if (word.includes('=') || !takesValue(word) || words[0]?.startsWith('-') !== false) options.push(word);
    else options.push(`${word}=${words.shift()}`);
  }
  return { options, paths: [...paths, ...afterDashes] };
}

/** Adds options after the project's own, where they outrank those, and before any `--`. */
export function plus(args: readonly string[], ...more: string[]): string[] {
  const { length } = optionsOf(args);
  return [...args.slice(0, length), ...more, ...args.slice(length)];
}

/** A relative path that no program can take for an option. */
export function path(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}
