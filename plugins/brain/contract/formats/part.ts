import type { JsonMap } from '../../../../sdk/index.js';

/** Something in a contract that a conflict's `at` can name. */
export interface Part {
  readonly name: string;
  /** Its payload as a self-contained JSON Schema, or null for prose. Lazy, so one broken part spoils no other. */
  readonly schema: (() => JsonMap) | null;
}
