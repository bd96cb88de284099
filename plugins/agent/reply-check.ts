import { Ajv } from 'ajv';
import { FixbookError, isMap, type Json, type JsonMap, matching, wording } from '../../sdk/index.js';
import type { AgentInput } from './schemas.js';

/** These have their own fields in the result, and belong to the reply only when its schema names them. */
const PROTOCOL_FIELDS = ['summary', 'cost_usd', 'tool_calls'];

/** `fault` says why the reply will not do, or is null when it will. */
export type ReplyCheck = (given: Json | undefined) => { reply: JsonMap; fault: string | null };

/** Compiled before any call, so that a playbook's mistake costs nothing. */
export function compileReplyCheck(schema: AgentInput['reply_schema']): ReplyCheck {
  const faultsOf = schema && compile(schema);
  const named = [Object.keys(schema?.properties ?? {}), schema?.required].flat();
  const belongs = (field: string): boolean => !PROTOCOL_FIELDS.includes(field) || named.includes(field);
  return (given) => {
    if (given === undefined || given === null) return { reply: {}, fault: schema ? 'there is no reply' : null };
    if (!isMap(given)) return { reply: {}, fault: `the reply must be a JSON object, not ${wording.typeName(given)}` };
    const reply = structuredClone(Object.fromEntries(Object.entries(given).filter(([field]) => belongs(field))));
    return { reply, fault: wording.nameSome(faultsOf?.(reply) ?? [], undefined, '; ') || null };
  };
}

function compile(schema: object): (reply: JsonMap) => string[] {
  try {
    const options = { allErrors: true, useDefaults: true, strict: false, logger: false } as const;
    const validate = new Ajv({ ...options, code: { regExp: matching.forSchema } }).compile(schema);
    return (reply) =>
      (validate(reply) ? [] : (validate.errors ?? [])).map(({ instancePath, message, params }) => {
        const which: unknown = params.allowedValues ?? params.additionalProperty;
        return `reply${instancePath.replaceAll('/', '.')} ${message}${which ? `: ${JSON.stringify(which)}` : ''}`;
      });
  } catch (cause) {
    throw new FixbookError('bad-reply-schema', `reply_schema cannot be used: ${(cause as Error).message}`, {
      hint: 'Correct it in the playbook. It is a JSON Schema (draft 7) of an object.',
      cause,
    });
  }
}
