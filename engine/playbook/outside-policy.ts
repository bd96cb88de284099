// These are public, so they stand apart from the compiled playbook, whose types name libraries that are not installed.
import type { Json, JsonMap } from '../data/json.js';

/** Policy from outside the playbooks, by playbook name. */
export type PolicyOverrides = Readonly<Record<string, JsonMap>>;

/** Policy changes by key: `max_attempts`, `limits.files`, or `inspected-edit.max_files` for a called playbook. */
export type PolicyChanges = Readonly<Record<string, Json>>;
