import type { Tool } from '../../../../sdk/index.js';
import { Follower, type Runner } from '../follow.js';
import type { Vocabulary } from '../job.js';
import { launcher, nodeProgram, prefix, pythonEnvironment, shellProgram, shellScript } from './launchers.js';
import { make } from './make.js';
import { nx } from './nx.js';
import { bun, lerna, npm, npx, pnpm, yarn } from './package-managers.js';
import { poe } from './poe.js';
import { concurrently, runAll } from './script-lists.js';
import { turbo } from './turbo.js';

/** The programs that run other commands. The first whose name fits is asked. */
const RUNNERS: readonly { readonly programs: RegExp; readonly follow: Runner }[] = [
  { programs: /^npm$/, follow: npm },
  { programs: /^pnpm$/, follow: pnpm },
  { programs: /^yarn$/, follow: yarn },
  { programs: /^bun$/, follow: bun },
  { programs: /^(npx|bunx|pnpx)$/, follow: npx },
  { programs: /^lerna$/, follow: lerna },
  { programs: /^turbo$/, follow: turbo },
  { programs: /^nx$/, follow: nx },
  { programs: /^(npm-run-all2?|run-[sp])$/, follow: runAll },
  { programs: /^(concurrently|conc)$/, follow: concurrently },
  { programs: /^poe$/, follow: poe },
  { programs: /^g?make$/, follow: make },
  { programs: /^(env|cross-env|exec|command|time)$/, follow: prefix },
  { programs: /^(uv|poetry|pdm|pipenv)$/, follow: pythonEnvironment },
  { programs: /^(uvx|python[\d.]*|coverage|c8|nyc|dotenv)$/, follow: launcher },
  { programs: /^node$/, follow: nodeProgram },
  { programs: /^(sh|bash)$/, follow: shellProgram },
  { programs: /^/, follow: shellScript },
];

/** A follower that knows every runner. */
export function followerOf(tools: readonly Tool[], vocabulary: Vocabulary, checksOnly: boolean): Follower {
  const runnerOf = (program: string) => RUNNERS.find(({ programs }) => programs.test(program))?.follow;
  return new Follower(runnerOf, tools, vocabulary, checksOnly);
}
