import type { Action } from '../../engine/actions/define.js';
import type { Registry } from '../../engine/actions/registry.js';
import { durationSchema } from '../../engine/data/duration.js';
import { isMap, type Json, type JsonMap } from '../../engine/data/json.js';
import { configSchemaOf } from '../project/config-schema.js';
import { propertiesOf, requiredOf, typesOf } from './subschemas.js';

const TYPE_WORDS: Record<string, string> = { string: 'text', array: 'list', object: 'map' };

const INTRODUCTION = `# Actions

<!-- Written by \`npm run generate\` from the actions' declarations. -->

A state performs an action with \`do\`, gives it inputs under \`with\`, and reads its \`result\`. An input may be a
\`\${{ }}\` expression, unless its action says otherwise. A duration is text such as \`90s\` or \`1h30m\`, or a
number of seconds.

An action's effect says what a dry run does with it: \`read\` runs, \`measure\` runs until the first skipped write, and
\`write\` never runs. \`fixbook list --json\` gives the full schemas, those of your own plugins too.`;

/** The text of docs/actions.md. */
export function actionReference({ plugins }: Registry): string {
  const anchor = (name: string): string => `#${name.replace('.', '')}`;
  const link = (name: string): string => `[${name}](${anchor(name)})`;
  const firstUses = new Map<string, string>();

  /** A record's fields are listed where it first appears, and linked to from then on. */
  const rowsOf = (action: string, schema: JsonMap, prefix: string): string[][] =>
    Object.entries(propertiesOf(schema)).flatMap(([key, field]) => {
      const path = `${prefix}.${key}`;
      const type = typeInWords(field) + (prefix === 'with' ? needOf(schema, key, field) : '');
      const record = isMap(field.items) ? field.items : field;
      const row = [`\`${path}\``, type, String(field.description ?? '')];
      if (Object.keys(propertiesOf(record)).length === 0) return [row];
      const shape = JSON.stringify(record.properties);
      const earlier = firstUses.get(shape);
      if (earlier) return [row.with(2, `${row[2]} Fields as in ${earlier}.`.trim())];
      firstUses.set(shape, `[${action}](${anchor(action)})'s \`${path}\``);
      return [row, ...rowsOf(action, record, record === field ? path : `${path}[]`)];
    });

  const section = (name: string, { description, effect, spends, literalInputs, input, output }: Action): string => {
    // Results come first here so that a record is described by an action that makes it.
    const results = rowsOf(name, output as JsonMap, 'result');
    const rows = [...rowsOf(name, input as JsonMap, 'with'), ...results];
    const cost = spends?.length ? ` Spends ${spends.map((meter) => `\`${meter}\``).join(' and ')}.` : '';
    const literal = literalInputs?.length ? ` No \`\${{ }}\` in ${literalInputs.map(code).join(' or ')}.` : '';
    const fields = rows.length > 0 ? `\n\n${table(['Field', 'Type', 'Meaning'], rows)}` : '';
    return `### ${name}\n\n${description} Effect: \`${effect}\`.${cost}${literal}${fields}`;
  };

  const contents = [...plugins.values()].map(({ name, actions }) => [
    `\`${name}\``,
    Object.keys(actions)
      .map((action) => link(`${name}.${action}`))
      .join(', '),
  ]);
  const chapters = [...plugins.values()].flatMap(({ name, description = '', actions }) => [
    `## ${name}\n\n${description}`.trim(),
    ...Object.entries(actions).map(([key, action]) => section(`${name}.${key}`, action)),
  ]);
  return `${[INTRODUCTION, table(['Plugin', 'Actions'], contents), ...chapters].join('\n\n')}\n`;
}

/** The table of keys in docs/config.md. */
export function configKeyTable(registry: Registry): string {
  const rowsOf = (schema: JsonMap, prefix: string): string[][] => {
    const named = isMap(schema.additionalProperties) && schema.additionalProperties.description;
    const fields = { ...propertiesOf(schema), ...(named && { '<name>': schema.additionalProperties as JsonMap }) };
    return Object.entries(fields).flatMap(([key, field]) => [
      [`\`${prefix}${key}\``, typeInWords(field) + needOf(schema, key, field), String(field.description ?? '')],
      ...rowsOf(field, `${prefix}${key}.`),
    ]);
  };
  // Keys that one section borrows from another are listed once.
  const rows = rowsOf(configSchemaOf(registry), '').filter(
    ([, , meaning], index, all) => !meaning || all.findIndex((row) => row[2] === meaning) === index,
  );
  return table(['Key', 'Type', 'Meaning'], rows);
}

function typeInWords(schema: JsonMap): string {
  if (schema.pattern === durationSchema.pattern) return 'duration';
  const choices = schema.enum ?? schema.const;
  if (choices !== undefined) return [choices].flat().map(code).join(', ');
  const items = isMap(schema.items) ? typeInWords(schema.items) : 'any';
  const words = typesOf(schema).map((type) =>
    type === 'array' && items !== 'any'
      ? `list of ${/ or |, /.test(items) ? `(${items})` : items.replace(/^(map|number|integer)$/, '$1s')}`
      : (TYPE_WORDS[type] ?? type),
  );
  return words.join(' or ') || 'any';
}

function needOf(parent: JsonMap, key: string, field: JsonMap): string {
  if (requiredOf(parent).includes(key)) return '; **required**';
  const isEmpty = field.default === undefined || ['""', '[]', '{}'].includes(JSON.stringify(field.default));
  return isEmpty ? '' : `; default ${code(field.default ?? null)}`;
}

function code(value: Json): string {
  return `\`${typeof value === 'string' && value !== '' ? value : JSON.stringify(value)}\``;
}

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
  return [line(heading), `|${'---|'.repeat(heading.length)}`, ...rows.map(line)].join('\n');
}
