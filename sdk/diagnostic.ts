import type { Shape } from '../engine/actions/define.js';

/** The one form in which every checker's findings are reported. */
const diagnosticSchema = {
  type: 'object',
  properties: {
    source: { type: 'string', description: 'The check that reported it, as it was named: `tsc`, `npm test`.' },
    tool: { type: 'string', description: 'Whose output it was read from: `tsc`, `vitest`, ..., or `command`.' },
    kind: {
      enum: ['finding', 'test', 'syntax', 'config', 'collection', 'unreadable'],
      description: 'What failed. With any but `finding` and `test`, the tool may not have seen everything.',
    },
    severity: { enum: ['error', 'warning', 'info'], description: 'As the tool reported it.' },
    file: { type: 'string', description: 'Relative to the project, with forward slashes. Empty when there is none.' },
    line: { type: 'integer', description: 'From 1, or 0 when there is none.' },
    column: { type: 'integer', description: 'From 1 as the tool counts, or 0 when there is none.' },
    end_line: { type: 'integer', description: 'Where it ends. Left out when the tool did not say.' },
    end_column: { type: 'integer', description: 'The column after its last character.' },
    cell: { type: 'integer', description: 'In a notebook: the cell, from 1. Lines then count within it.' },
    code: { type: 'string', description: '`TS2322`, `no-var`, `F401`. Empty when there is none.' },
    message: { type: 'string' },
    suggestion: { type: 'string', description: "The tool's own description of a fix, or empty." },
    fails_check: { type: 'boolean', description: 'True on a warning that makes its check fail. Else left out.' },
    interrupted: {
      type: 'boolean',
      description: 'True when its check timed out, crashed or printed too much to be read. Else left out.',
    },
    unresolved: {
      type: 'object',
      description: 'On an import that does not resolve, where the manifests say something of it.',
      properties: {
        name: { type: 'string', description: 'The package, or the module.' },
        cause: {
          enum: ['not_installed', 'undeclared', 'code'],
          description: 'It is declared and absent; or no manifest has it; or it is installed, or is of this project.',
        },
      },
      required: ['name', 'cause'],
    },
    fingerprint: { type: 'string', description: 'Unique in a measurement, and unchanged when lines move.' },
  },
  required: [
    'source',
    'tool',
    'kind',
    'severity',
    'file',
    'line',
    'column',
    'code',
    'message',
    'suggestion',
    'fingerprint',
  ],
} as const;

export type Diagnostic = Shape<typeof diagnosticSchema>;

export const diagnosticsSchema = { type: 'array', items: diagnosticSchema } as const;
