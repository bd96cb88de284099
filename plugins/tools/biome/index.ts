import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { argv, defineTool, isMap, type Json, setup, valueAt } from '../../../sdk/index.js';
import { WRITING } from './call.js';
import { fixWithBiome, formatWithBiome } from './edit.js';
import { measureWithBiome } from './measure.js';
import { biomeParser } from './parser.js';

const CONFIG_FILES = ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'];
const FORMATTING = ['check', 'ci', 'format'];
const NO_CHECK = ['--watch', '--help', '-h', '--stdin-file-path', '--suppress'];

function sectionIn(folder: string, section: string): Json | undefined {
  const text = CONFIG_FILES.map((name) => setup.textOf(join(folder, name))).find(Boolean);
  return valueAt(parse(text ?? ''), section);
}

export const biome = defineTool({
  name: 'biome',
  role: 'checker',
  programs: ['biome'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev @biomejs/biome`.",
  parser: biomeParser,
  accepts: (file) => /\.([cm]?[jt]sx?|jsonc?|css|graphql|gql|grit|html|vue|svelte|astro|md|ya?ml)$/.test(file),
  // With the linter off, the usual call has nothing to check.
  isConfigured: (folder) =>
    setup.hasAny(folder, CONFIG_FILES) && valueAt(sectionIn(folder, 'linter'), 'enabled') !== false,
  usual: (paths) => ['biome', 'lint', ...paths],
  understand(args) {
    if (!['lint', ...FORMATTING].includes(args[0] ?? '') || argv.has(args, ...NO_CHECK)) return null;
    return argv.has(args, ...WRITING) ? 'rewrites' : 'checks';
  },
  measure: measureWithBiome,
  fix: fixWithBiome,
  formatter: {
    isUsedBy: (args) => FORMATTING.includes(args[0] ?? '') && argv.valuesOf(args, '--formatter-enabled')[0] !== 'false',
    isConfigured(folder) {
      const section = sectionIn(folder, 'formatter');
      return isMap(section) && section.enabled !== false;
    },
    format: formatWithBiome,
  },
});
