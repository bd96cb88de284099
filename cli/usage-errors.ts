import { stripVTControlCharacters } from 'node:util';
import { Errors } from '@oclif/core';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { closest } from '../engine/errors/suggest.js';

/** Says one of oclif's complaints about the command line as a cause and a remedy. Other errors pass through. */
export function explainUsage(error: unknown, flags: readonly string[], command: string): unknown {
  if (!(error instanceof Errors.CLIError)) return error;
  const help = `See \`fixbook ${command} --help\`.`;
  const unknownFlag = /^Nonexistent flags?: ([^\s,=]+)/.exec(error.message)?.[1];
  if (unknownFlag) {
    const meant = closest(unknownFlag.replace(/^-+/, ''), flags);
    return new FixbookError('bad-usage', `There is no flag ${unknownFlag}.`, {
      hint: meant ? `Did you mean --${meant}?` : help,
    });
  }
  // oclif takes a word after a command that has no arguments for a subcommand.
  const extra = /^(?:Unexpected arguments?: |command [^:\s]+:)([^\s,:]+)/.exec(error.message)?.[1];
  if (extra) return new FixbookError('bad-usage', `${command} has no use for "${extra}".`, { hint: help });
  const missing = /^Missing \d+ required args?:\s+(\S+)/.exec(stripVTControlCharacters(error.message))?.[1];
  if (missing) return new FixbookError('bad-usage', `${command} needs <${missing}>.`, { hint: help });
  const lines = stripVTControlCharacters(error.message)
    .split('\n')
    .map((line) => line.trim());
  const cause = lines.filter((line) => line && !/^(See more help|The following error)/.test(line)).join(' ');
  return new FixbookError('bad-usage', cause.replace(/\s+/g, ' ').replace(/\.?$/, '.'), { hint: help });
}
