import type { JSONSchema } from 'json-schema-to-ts';
import type { Json, JsonMap } from '../engine/data/json.js';
import type { Agent } from './agent.js';
import type { Format } from './format.js';
import type { Language } from './syntax/language.js';
import type { Tool } from './tool.js';
import type { Tracker } from './tracker.js';

/** What plugins can provide besides actions. One with the name of an earlier one replaces it. */
export interface Provisions {
  /** Checkers, formatters and test runners. */
  readonly tools: readonly Tool[];
  /** Forms of report, which a check can print or `check.write` can give. */
  readonly formats: readonly Format[];
  /** Languages that are read as syntax trees. */
  readonly languages: readonly Language[];
  /** What `agent.use` can name, besides `manual`. */
  readonly agents: readonly Agent[];
  /** What `tracker.use` can name, besides `local`. */
  readonly trackers: readonly Tracker[];
}

declare module '../engine/actions/define.js' {
  interface Readiness {
    readonly provided: Provisions;
  }
  interface Plugin extends Partial<Provisions> {}
}

declare module '../engine/actions/action-context.js' {
  interface ActionContext {
    /** The built-in ones and those of the project's plugins. */
    readonly provided: Provisions;
  }
  interface StepContext {
    /** Globs, from the project's root, of the policy packages and playbooks in use that lie outside `.fixbook`. */
    readonly layerPaths?: readonly string[];
    /** @internal Where the project's recipes are, and those that runs have learned. */
    recipePlaces?(): {
      readonly folders: readonly { origin: 'project' | 'package'; layer: string; path: string }[];
      /** Holds the learned recipes, and the records of all. */
      readonly home: string;
      /** What those records call this project. */
      readonly project: string;
    };
  }
}

declare module '../engine/actions/settings.js' {
  interface SettingsHooks {
    /** A narrower schema that the config's file is checked with, where a value depends on what plugins provide. */
    schemaWith?(provided: Provisions): JSONSchema;
    /** For the section that chooses `run.agent`. */
    readonly runAgent?: {
      /** The one that is asked for, or else the section's, or null. It throws for an unknown one. */
      choose(written: JsonMap, asked: string | undefined, provided: Provisions, config: JsonMap): string | null;
      /** The keys of the config whose place an agent that is asked for takes. */
      readonly replaces: readonly (readonly string[])[];
      /** The section as a run with that agent reads it. */
      apply(written: JsonMap, agent: string): JsonMap;
    };
    /** The keys that a map in the section, as an earlier layer wrote it, loses when a later layer writes it too. */
    notInherited?(earlier: JsonMap, later: JsonMap): readonly string[];
    /** The section for an item of a batch, which runs in another folder. `locate` finds a file of ours from there. */
    movedWith?(written: JsonMap, locate: (word: Json) => Json): JsonMap;
  }
}
