import type { JsonMap } from '../../../engine/data/json.js';
import { Conversation } from './conversation.js';
import { readDirtyState, signatureOf } from './dirty-state.js';
import { type Start, takeStart } from './start.js';

/** A conversation that is resumed or compacted keeps the start that it has. */
export async function beginConversation(event: JsonMap, root: string): Promise<void> {
  const conversation = event.session_id ? Conversation.of(event, root) : undefined;
  if (!conversation) return;
  conversation.forgetOldOnes();
  if (conversation.read()) return;
  conversation.write({ start: await startNow(conversation), isOpen: false, refusals: 0 });
}

/** Once the agent's last turn is settled, whatever has changed since is the person's. */
export async function beginTurn(event: JsonMap, root: string): Promise<void> {
  const conversation = event.session_id ? Conversation.of(event, root) : undefined;
  if (!conversation) return;
  const note = conversation.read();
  const start = note?.isOpen ? note.start : await startNow(conversation, note?.start);
  conversation.write({ start, isOpen: true, refusals: 0, memory: note?.memory });
}

async function startNow({ tree, index }: Conversation, earlier?: Start): Promise<Start> {
  const state = await readDirtyState(tree);
  const isStored =
    earlier?.top === tree.top && earlier.stored.length > 0 && signatureOf(earlier) === signatureOf(state);
  return isStored ? { ...earlier, at: Date.now() } : takeStart(tree, state, index);
}
