import type { Language } from './syntax/language.js';
import type { Tool } from './tool.js';

/** What plugins can provide besides actions. One with the name of an earlier one replaces it. */
export interface Provisions {
  /** Checkers, formatters and test runners. */
  readonly tools: readonly Tool[];
  /** Languages that are read as syntax trees. */
  readonly languages: readonly Language[];
}

declare module '../engine/actions/define.js' {
  interface Plugin extends Partial<Provisions> {}
}

declare module '../engine/actions/action-context.js' {
  interface ActionContext {
    /** The built-in ones and those of the project's plugins. */
    readonly provided: Provisions;
  }
}
