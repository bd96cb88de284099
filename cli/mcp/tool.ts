import type { ToolAnnotations } from '@modelcontextprotocol/server';
import type { JsonMap } from '../../engine/data/json.js';
import type { WatchOptions } from '../../runtime/run-event.js';
import type { RunResult } from '../../runtime/run-result.js';

/** Every tool starts or resumes a run. */
export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: object;
  readonly annotations?: ToolAnnotations;
  /** `given` has met the schema. */
  call(given: JsonMap, watch: WatchOptions): Promise<RunResult>;
}
