import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isMap, type JsonMap } from '../../engine/data/json.js';
import { toText } from '../../workspace/git/byte-path.js';
import { baseCommit } from './conversation/base-commit.js';
import type { Conversation } from './conversation/conversation.js';
import type { Start } from './conversation/start.js';
import { Interrupted, runForHook } from './run-for-hook.js';

/** Shorter than the time-out that `init --hooks` gives Claude Code. */
const DEADLINE_MS = 570_000;

interface Judgement {
  readonly sendsBack: boolean;
  /** For the agent when it is sent back, and otherwise for the person. */
  readonly text: string;
  readonly memory?: JsonMap;
}

/** What the judge-stop playbook makes of the agent's changes. When it cannot run, the agent is let go. */
export async function judgeStop(
  root: string,
  { tree, index }: Conversation,
  start: Start,
  head: string | null,
  facts: JsonMap,
): Promise<Judgement> {
  try {
    const { commit, leftOut } = await baseCommit(tree, start, index, head);
    const others = leftOut.map((path) => relative(realpathSync(root), join(tree.top, toText(path))));
    const inputs = { ...facts, base: commit, others };
    const { outcome, message, outputs } = await runForHook('judge-stop', DEADLINE_MS, {
      cwd: root,
      inputs,
      unlisted: true,
    });
    const memory = isMap(outputs.memory) ? outputs.memory : undefined;
    return { sendsBack: outcome === 'send_back', text: message, memory };
  } catch (error) {
    // Nobody would hear of it, so the changes stay to be judged at the next stop.
    if (error instanceof Interrupted) throw error;
    const advice = 'To judge them yourself: fixbook run gate';
    return {
      sendsBack: false,
      text: `fixbook could not judge the agent's changes. ${(error as Error).message}\n${advice}`,
    };
  }
}
