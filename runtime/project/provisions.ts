import type { Plugin } from '../../engine/actions/define.js';
import { BUILT_IN_AGENTS } from '../../plugins/agents/index.js';
import { BUILT_IN_FORMATS } from '../../plugins/formats/index.js';
import { BUILT_IN_LANGUAGES } from '../../plugins/languages/index.js';
import { BUILT_IN_TOOLS } from '../../plugins/tools/index.js';
import { BUILT_IN_TRACKERS } from '../../plugins/trackers/index.js';
import type { Provisions } from '../../sdk/provisions.js';

const BUILT_IN: Provisions = {
  tools: BUILT_IN_TOOLS,
  formats: BUILT_IN_FORMATS,
  languages: BUILT_IN_LANGUAGES,
  agents: BUILT_IN_AGENTS,
  trackers: BUILT_IN_TRACKERS,
};

/** What is built in, with what these plugins add or replace. */
export function provisionsOf(plugins: readonly Plugin[]): Provisions {
  const merged = (kind: keyof Provisions): unknown[] => {
    const all = [BUILT_IN, ...plugins].flatMap((source): readonly { name: string }[] => source[kind] ?? []);
    return [...new Map(all.map((one) => [one.name, one])).values()];
  };
  const kinds = Object.keys(BUILT_IN) as (keyof Provisions)[];
  return Object.fromEntries(kinds.map((kind) => [kind, merged(kind)])) as Record<keyof Provisions, never[]>;
}
