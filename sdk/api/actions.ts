export type { ActionContext, Workplace } from '../../engine/actions/action-context.js';
export {
  type Action,
  defineAction,
  definePlugin,
  defineSettings,
  type PastStep,
  type Plugin,
  type Shape,
} from '../../engine/actions/define.js';
export type { Exec, ExecOptions, ExecResult, RunningProgram } from '../../engine/actions/exec.js';
export { flag, inputOf, outputOf, text, texts } from '../../engine/actions/fields.js';
export { type Claim, EVERYTHING, NOTHING } from '../../engine/actions/ownership.js';
export { interruption, Pause } from '../../engine/actions/pause.js';
export { asFixbookError, FixbookError, systemCode } from '../../engine/errors/fixbook-error.js';
export { closest, suggest } from '../../engine/errors/suggest.js';
export type { Provisions } from '../provisions.js';
