import type { Registry } from '../../engine/actions/registry.js';
import type { Json, JsonMap } from '../../engine/data/json.js';
import { scenarioSchema } from '../../engine/scenario/scenario-schema.js';
import { recipeSchema } from '../../plugins/recipe/recipe-schema.js';
import { configEditorSchema } from './config-editor-schema.js';
import { phaseEditorSchema, playbookEditorSchema } from './playbook-editor-schema.js';
import { type SchemaKind, schemaFileName } from './schema-line.js';

const WIDTH = 160;

/** The schemas of the files that people edit. */
export function editorSchemas(registry: Registry): Record<SchemaKind, JsonMap> {
  return {
    playbook: playbookEditorSchema(registry),
    phase: phaseEditorSchema(registry),
    scenario: scenarioSchema,
    config: configEditorSchema(registry),
    recipe: recipeSchema,
  };
}

/** Each schema's text, by its file's name. */
export function schemaFiles(schemas: Readonly<Record<string, JsonMap>>): [name: string, text: string][] {
  return Object.entries(schemas).map(([kind, schema]) => [
    schemaFileName(kind),
    `${fold({ $schema: 'http://json-schema.org/draft-07/schema#', ...schema }, '')}\n`,
  ]);
}

/** JSON with whatever fits on a line kept on one, since projects commit these files. */
function fold(value: Json, indent: string): string {
  const line = JSON.stringify(value);
  if (typeof value !== 'object' || value === null || line.length <= WIDTH) return line;
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, entry]) => `${inner}${isList ? '' : `${JSON.stringify(key)}: `}${fold(entry, inner)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
