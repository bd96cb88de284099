import { type ActionContext, isMap, type Json, type JsonMap, Pause } from '../../sdk/index.js';
import type { Checkpoint } from './checkpoint.js';
import type { ReplyCheck } from './reply-check.js';
import { notCalled, resultOf } from './result.js';
import type { AgentInput, AgentResult, Mode } from './schemas.js';

const ACCOUNT = '{"summary": "<what you changed, and why>"}';

/** Hands the prompt to a person, or to the chat agent that called us. `fault` is why their last reply would not do. */
export function handOver(mode: Mode, input: AgentInput, runId: string, fault?: string): Pause {
  const { prompt, task, reply_schema: schema } = input;
  const resume = `fixbook resume ${runId}`;
  const example = schema ? '<JSON>' : '{"summary": "<your answer>"}';
  const paragraphs = [
    fault && `The run cannot go on yet: ${fault}.`,
    `${mode === 'edit' ? 'Make this edit' : 'Answer this, and change no file'}${task && ` (${task})`}:`,
    prompt.trimEnd(),
    schema && `The reply must meet this JSON Schema: ${JSON.stringify(schema)}`,
    mode === 'edit' && 'Every uncommitted change from now on counts as this edit. Commit any other work of yours.',
    mode === 'edit' && !schema && `To have your account of it kept, resume with --reply '${ACCOUNT}'.`,
    `Then run: ${schema || mode === 'ask' ? `${resume} --reply '${example}'` : resume}`,
  ];
  return new Pause('manual', paragraphs.filter(Boolean).join('\n\n'), {
    details: { mode, task, prompt, reply_schema: (schema as JsonMap | undefined) ?? null },
    expectsEdits: mode === 'edit',
  });
}

/** Takes up a step that was handed over. Whatever changed since `start` is a person's work, and is never undone here. */
export async function takeBack(
  mode: Mode,
  input: AgentInput,
  checkReply: ReplyCheck,
  start: Checkpoint,
  { resumedAfter, wentUnseen, reply: given, runId, finishing }: ActionContext,
): Promise<AgentResult> {
  // After a crash, the prompt may never have been shown.
  const isUnseen = resumedAfter !== 'pause' || wentUnseen;
  if (isUnseen && given === undefined && !finishing) throw handOver(mode, input, runId);
  const { reply, fault } = checkReply(given);
  if (fault && !finishing) throw handOver(mode, input, runId, fault);

  const { paths, description } = await start.changes();
  // When the run is finishing, an edit is worth judging even without the reply that it should have come with.
  const isUnanswered = mode === 'edit' ? fault && !description : fault || given === undefined;
  if (finishing && isUnanswered) return notCalled();
  const facts = { summary: accountIn(given, mode === 'edit' && !input.reply_schema), reply, files_changed: paths };
  if (mode === 'edit' || !description) return resultOf(facts);
  const detail = `Only an answer was wanted, but ${description} changed meanwhile. The changes were kept.`;
  return resultOf({ ...facts, failure: 'edited', detail });
}

/** Nothing reads the other fields of an edit's reply that has no schema, so they become lines such as `approach: …`. */
function accountIn(given: Json | undefined, isFreeForm: boolean): string {
  if (!isMap(given)) return '';
  const { summary, ...others } = given;
  const lines = Object.entries(isFreeForm ? others : {}).flatMap(([key, value]) =>
    typeof value === 'string' ? `${key}: ${value}` : [],
  );
  return [typeof summary === 'string' ? summary : '', ...lines].filter(Boolean).join('\n');
}
