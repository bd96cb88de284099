// What a change to some shell text did to its commands.
import { shell } from '../../../../sdk/index.js';

const QUOTED_OR_COMMENT = /("(?:\\[\s\S]|[^"\\])*"|'[^']*')|(?<=^|\s)#(?!!).*/g;

/** Without comments and layout. */
export function bareScript(text: string): string {
  const lines = text.replace(QUOTED_OR_COMMENT, '$1').replace(/\\\n/g, ' ').split('\n');
  return lines
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join('\n');
}

export const commandsOf = (script: string): string[] => shell.commandsIn(script).map(shell.textOf);

/** The commands whose failure failed the script, and which are still there but can fail it no more. */
export function unheededCommands(before: string, after: string, stopsAtFailure: boolean): string[] {
  const [old, fresh] = [byEffect(before, stopsAtFailure), byEffect(after, stopsAtFailure)];
  const isAmong = (command: string, others: readonly string[]): boolean =>
    others.some((other) => `${command} `.startsWith(`${other} `));
  return fresh.unheeded.filter(
    (command) => isAmong(command, old.heeded) && !fresh.heeded.includes(command) && !old.unheeded.includes(command),
  );
}

function byEffect(script: string, stopsAtFailure: boolean): Record<'heeded' | 'unheeded', string[]> {
  const stops = stopsAtFailure || /^#!.* -\w*e/.test(script);
  // Where only a shell can tell what the whole does, each line still says what becomes of its own failure.
  const stages =
    shell.stagesOf(script, stops) ?? script.split('\n').flatMap((line) => shell.stagesOf(line, true) ?? []);
  const exit = shell.stagesOf(script, stops)?.findIndex(({ words }) => shell.valuesOf(words)[0] === 'exit') ?? -1;
  const commands: Record<'heeded' | 'unheeded', string[]> = { heeded: [], unheeded: [] };
  const sort = ({ words, inner, losesExitCode }: shell.Stage, isLost: boolean): void => {
    for (const stage of inner ?? []) sort(stage, isLost || losesExitCode);
    if (words.length > 0) commands[isLost || losesExitCode ? 'unheeded' : 'heeded'].push(shell.textOf(words));
  };
  for (const [at, stage] of stages.entries()) sort(stage, exit >= 0 && at > exit);
  return commands;
}
