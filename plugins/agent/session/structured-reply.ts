import { isMap, type Json, type JsonMap, jsonIn } from '../../../sdk/index.js';
import type { AgentRequest } from '../request.js';

/** What the model APIs are known to take. They refuse the whole request over a keyword that they do not know. */
const PLAIN_KEYWORDS = new Set(
  'type description title enum properties required additionalProperties items minItems maxItems minimum maximum'.split(
    ' ',
  ),
);
const MOST_TRIES = 1000;

/** The schema for an agent's own flag, or null if that would be refused. It gains `summary`, as no prose comes with it. */
export function schemaForFlag({ replySchema }: AgentRequest, dialect: 'any' | 'plain' | 'strict'): JsonMap | null {
  const schema = replySchema as JsonMap | undefined;
  if (dialect === 'any') return schema ?? null;
  if (schema?.type !== 'object' || !fits(schema, dialect)) return null;
  const properties = isMap(schema.properties) ? schema.properties : {};
  if (properties.summary) return schema;
  const summary = { type: 'string', description: 'What you did or found, in a few sentences.' };
  const required = [...new Set([...requiredBy(schema), 'summary'])];
  return { ...schema, properties: { ...properties, summary }, required };
}

/** A strict schema gives every value a type, and every object a closed list of fields that are all required. */
function fits(schema: Json, dialect: 'plain' | 'strict'): boolean {
  if (!isMap(schema) || !Object.keys(schema).every((keyword) => PLAIN_KEYWORDS.has(keyword))) return false;
  const { type, items, additionalProperties } = schema;
  const properties = isMap(schema.properties) ? schema.properties : {};
  const inner = [...Object.values(properties), items, isMap(additionalProperties) ? additionalProperties : undefined];
  if (!inner.every((part) => part === undefined || fits(part, dialect))) return false;
  if (dialect === 'plain') return true;
  if (type === 'array') return items !== undefined;
  if (type !== 'object') return typeof type === 'string';
  const required = requiredBy(schema);
  return additionalProperties === false && Object.keys(properties).every((name) => required.includes(name));
}

function requiredBy({ required }: JsonMap): Json[] {
  return Array.isArray(required) ? required : [];
}

/** Part of the reply protocol, for an agent that cannot be given the schema in any other way. */
export function promptWithSchema({ prompt, replySchema }: AgentRequest): string {
  if (!replySchema) return prompt;
  return `${prompt}\n\nEnd your last message with a JSON object that meets this schema: ${JSON.stringify(replySchema)}`;
}

/** Parts a message into its last JSON object and the prose around it. Models indent and fence their JSON at will. */
export function splitReply(message: string): { prose: string; reply: JsonMap | null } {
  const end = message.lastIndexOf('}') + 1;
  for (const { index } of [...message.matchAll(/\{\s*["}]/g)].slice(0, MOST_TRIES)) {
    const reply = jsonIn(message.slice(index, end));
    if (!isMap(reply)) continue;
    const before = message
      .slice(0, index)
      .trimEnd()
      .replace(/```\w*$/, '');
    const after = message.slice(end).trimStart().replace(/^```/, '');
    return { prose: `${before.trim()}\n${after.trim()}`.trim(), reply };
  }
  return { prose: message, reply: null };
}
