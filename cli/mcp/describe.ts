import type { JsonMap } from '../../engine/data/json.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import type { Tool } from './tool.js';

/** A playbook as a client sees it. `more` are properties besides its inputs. */
export function describe(playbook: Playbook | undefined, more: object = {}): Pick<Tool, 'description' | 'inputSchema'> {
  const properties = { ...(playbook?.inputSchema.properties as JsonMap), ...more };
  const required = [...(playbook?.inputs ?? [])].flatMap(([name, { required, schema }]) =>
    required && !('default' in schema) ? name : [],
  );
  return {
    description: playbook ? playbook.description : 'This playbook does not load. Call it to see why.',
    inputSchema: { type: 'object', properties, required, additionalProperties: !playbook },
  };
}
