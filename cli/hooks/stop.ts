import type { JsonMap } from '../../engine/data/json.js';
import { textAt } from '../../engine/data/json-path.js';
import { Conversation, type Note } from './conversation/conversation.js';
import { type DirtyState, readDirtyState, signatureOf } from './conversation/dirty-state.js';
import { inferStart, type Start } from './conversation/start.js';
import { readEvent } from './host-event.js';
import { homeOf, installsLeftBehind, projectOf } from './project-of.js';

/** Answers Stop. Until there is something to judge, it loads neither the CLI nor the engine. */
export async function stop(directory: string | undefined): Promise<string> {
  const event = await readEvent();
  const root = projectOf(event, directory);
  const conversation = Conversation.of(event, root);
  if (!conversation || waitsForSubagent(event)) return '';

  const now = await readDirtyState(conversation.tree);
  const signature = signatureOf(now);
  const earlier = conversation.read();
  const wasSentBack = event.stop_hook_active === true;
  const note: Note = {
    ...earlier,
    start: await startOf(conversation, earlier, now),
    isOpen: true,
    refusals: earlier && (earlier.isOpen || wasSentBack) ? earlier.refusals : 0,
  };
  const settled = { ...note, isOpen: false, settled: signature, refused: undefined };
  if (signature === note.settled || signature === signatureOf(note.start)) {
    conversation.write(settled);
    return '';
  }
  if (event.permission_mode === 'plan') return '';

  // Where refusals cannot be counted, the host's flag still tells the first stop from the later ones.
  const isCounted = conversation.write(note) && earlier !== undefined;
  const mayRefuse = isCounted || !wasSentBack;
  const { judgeStop } = await import('./judge-stop.js');
  const { sendsBack, text, memory } = await judgeStop(root, conversation, note.start, now.head, {
    refusals: note.refusals,
    may_refuse: mayRefuse,
    unchanged: signature === note.refused,
    not_installed: installsLeftBehind(homeOf(event, directory), root),
    ...(note.memory && { memory: note.memory }),
  });
  const next = sendsBack ? { ...note, refusals: note.refusals + 1, refused: signature } : settled;
  const isStored = conversation.write({ ...next, memory: memory ?? note.memory });
  // No override of the playbook can make a loop of it.
  if (sendsBack && mayRefuse && (isStored || !wasSentBack)) return JSON.stringify({ decision: 'block', reason: text });
  return text && JSON.stringify({ systemMessage: text });
}

/** With no note, the change is the uncommitted work. */
async function startOf({ tree }: Conversation, note: Note | undefined, now: DirtyState): Promise<Start> {
  if (!note) return { top: tree.top, at: Date.now(), head: now.head, files: [], stored: [] };
  return note.start.top === tree.top ? note.start : inferStart(tree, now, note.start.at);
}

/** The agent has not finished then: it is woken when the subagent has, and stops again. */
function waitsForSubagent({ background_tasks: tasks }: JsonMap): boolean {
  return Array.isArray(tasks) && tasks.some((task) => textAt(task, 'type') === 'subagent');
}
