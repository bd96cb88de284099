import type { FromSchema, JSONSchema } from 'json-schema-to-ts';

/** What a section can tell the runtime. The sdk declares it. */
// biome-ignore lint/suspicious/noEmptyInterface: it is augmented.
export interface SettingsHooks {}

/** A top-level key of `.fixbook/config.yaml` that a plugin reads through `context.settings`. */
export interface Settings<Value = unknown> extends SettingsHooks {
  readonly key: string;
  readonly schema: JSONSchema;
  /** Carries the type only. */
  readonly shape?: Value;
}

/** Declares a config section. It is a map, and is `{}` with its defaults when the config leaves it out. */
export function defineSettings<const Schema extends JSONSchema, Value = FromSchema<Schema>>(
  key: string,
  schema: Schema,
  hooks?: SettingsHooks,
): Settings<NoInfer<Value>> {
  return { ...hooks, key, schema };
}
