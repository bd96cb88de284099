import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  StopReason,
  ToolCallUpdate,
  ToolKind,
} from '@agentclientprotocol/sdk';
import { type AgentCall, Files, parsing, type Transcript } from '../../../sdk/index.js';

/** The protocol has no word for a retry. Gemini CLI tells of one in the form of a thought. */
const RETRY_NOTICE = /^\[Retry \d+\/\d+\] (.*) Retrying in (\d+)s/s;

interface KnownCall {
  readonly kind: ToolKind;
  readonly name: string | undefined;
  readonly title: string | undefined;
  readonly locations: readonly string[];
  /** The files of its diffs. */
  readonly diffs: readonly string[];
}

/** Follows one turn of an ACP agent, and answers what it asks leave to do. */
export class AcpTurn {
  readonly #request: AgentCall;
  readonly #transcript: Transcript;
  readonly #calls = new Map<string, KnownCall>();
  /** A message comes in chunks, and a tool call ends it. */
  #isSpeaking = false;

  constructor(request: AgentCall, transcript: Transcript) {
    this.#request = request;
    this.#transcript = transcript;
  }

  read(update: SessionUpdate): void {
    const transcript = this.#transcript;
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      this.#merge(update);
    } else if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      if (this.#isSpeaking) transcript.continued(update.content.text);
      else transcript.said(update.content.text);
      this.#isSpeaking ||= update.content.text.trim() !== '';
    } else if (update.sessionUpdate === 'agent_thought_chunk' && update.content.type === 'text') {
      const [, error, seconds] = RETRY_NOTICE.exec(update.content.text) ?? [];
      if (error) transcript.failed(error, Number(seconds) * 1000);
    } else if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD') {
      transcript.cost(update.cost.amount);
    }
  }

  end(reason: StopReason): void {
    if (reason === 'end_turn') this.#transcript.finish();
    else this.#transcript.failed(`Its turn ended with "${reason}".`);
  }

  /** Only ever for this once: an "always" would be saved in the user's settings. */
  permit({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const option = (kind: string) => options.find((offered) => offered.kind === kind);
    const allowed = this.#mayDo(this.#merge(toolCall)) ? option('allow_once') : undefined;
    if (!allowed) this.#transcript.wasRefused(toolCall.toolCallId);
    const chosen = allowed ?? option('reject_once');
    return { outcome: chosen ? { outcome: 'selected', optionId: chosen.optionId } : { outcome: 'cancelled' } };
  }

  /** The project's files, and no command that its own settings do not allow. */
  #mayDo({ kind, locations, diffs }: KnownCall): boolean {
    const [project, records] = [new Files(this.#request.root), new Files(this.#request.runDirectory)];
    const paths = [...locations, ...diffs];
    if (kind === 'fetch') return this.#request.web;
    if (kind === 'read' || kind === 'search' || kind === 'think') {
      return paths.every((path) =>
        [project, records].some((files) => parsing.unlessItFails(() => files.resolve(path))),
      );
    }
    const changesFiles = kind === 'edit' || kind === 'delete' || kind === 'move';
    const mayWrite = (path: string): boolean =>
      path !== '' && parsing.unlessItFails(() => project.writable(path, this.#request.protectedPaths)) !== undefined;
    // A change that names no file could be to any.
    return changesFiles && this.#request.mode === 'edit' && paths.length > 0 && paths.every(mayWrite);
  }

  /** An update holds only the fields that changed. */
  #merge({ toolCallId, kind, name, title, locations, content }: ToolCallUpdate): KnownCall {
    const known = this.#calls.get(toolCallId);
    if (!known) this.#isSpeaking = false;
    const diffs = content?.flatMap((part) => (part.type === 'diff' ? [part.path] : []));
    const call = {
      kind: kind ?? known?.kind ?? 'other',
      name: name ?? known?.name,
      title: title ?? known?.title,
      locations: locations?.length ? locations.map(({ path }) => path) : (known?.locations ?? []),
      diffs: diffs?.length ? diffs : (known?.diffs ?? []),
    };
    this.#calls.set(toolCallId, call);
    const operation = call.kind === 'think' || call.kind === 'switch_mode' ? 'other' : call.kind;
    const tool = call.name ?? call.kind;
    const [first = '', ...others] = new Set([...call.locations, ...call.diffs]);
    this.#transcript.called(toolCallId, { tool, path: first, operation, input: call.title });
    // A file that goes unreported would be taken for someone else's work.
    for (const path of operation === 'edit' || operation === 'delete' ? others : [])
      this.#transcript.called(`${toolCallId} ${path}`, { tool, path, operation, input: call.title });
    return call;
  }
}
