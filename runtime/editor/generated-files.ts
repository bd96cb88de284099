import { join } from 'node:path';
import { Registry } from '../../engine/actions/registry.js';
import type { JsonMap } from '../../engine/data/json.js';
import { packagePath } from '../../engine/package-path.js';
import { readText } from '../../engine/source/read-text.js';
import { conflictFileSchema } from '../../plugins/brain/contract/conflict-file-schema.js';
import { conflictResolutionSchema } from '../../plugins/brain/resolution-schema.js';
import { resolutionSchema } from '../../plugins/findings/resolution-schema.js';
import { harnessRecordSchemas } from '../../plugins/harness/record-schemas.js';
import { baselineSchema } from '../../plugins/toolkit/baseline.js';
import { frontmatterSchema } from '../../plugins/toolkit/settings/schema.js';
import { statusSchema } from '../../plugins/toolkit/status-file.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { actionReference, configKeyTable } from './reference.js';
import { editorSchemas, schemaFiles } from './schema-files.js';

const GENERATED_PART = /(<!-- generated[^>]*-->)[\s\S]*?(<!-- end of generated -->)/;

/** What `npm run generate` writes, by path from the top of the checkout. */
export function generatedFiles(root = packagePath()): Record<string, string> {
  const registry = new Registry(builtInPlugins);
  // Each entry becomes schemas/<name>.schema.json.
  const schemas: Record<string, JsonMap> = {
    ...editorSchemas(registry),
    'toolkit-settings': frontmatterSchema as unknown as JsonMap,
    'diagnostic-baseline': baselineSchema as unknown as JsonMap,
    'diagnostic-status': statusSchema as unknown as JsonMap,
    resolution: resolutionSchema,
    ...harnessRecordSchemas,
    conflict: conflictFileSchema as unknown as JsonMap,
    'conflict-resolution': conflictResolutionSchema,
  };
  return {
    ...Object.fromEntries(schemaFiles(schemas).map(([name, text]) => [`schemas/${name}`, text])),
    'docs/actions.md': actionReference(registry),
    'docs/config.md': withGeneratedPart(join(root, 'docs/config.md'), configKeyTable(registry)),
  };
}

function withGeneratedPart(path: string, part: string): string {
  const text = readText(path);
  if (!GENERATED_PART.test(text)) throw new Error(`${path} has lost the comments that mark its generated part.`);
  return text.replace(GENERATED_PART, (_, start: string, end: string) => `${start}\n\n${part}\n\n${end}`);
}
