import { asFixbookError } from '../engine/errors/fixbook-error.js';
import { sendSignal } from './descendants.js';
import type { Reply, Request } from './launchers.js';
import { runProgram } from './run-program.js';
import type { Launch } from './start-program.js';

const interrupts = new Map<string, AbortController>();
const groups = new Set<number>();

async function answer(launch: Launch): Promise<Reply> {
  const { mark } = launch;
  const controller = new AbortController();
  interrupts.set(mark, controller);
  const track = (group: number, running: boolean): void => void (running ? groups.add(group) : groups.delete(group));
  try {
    const { stdout: _text, ...result } = await runProgram(launch, { interrupt: controller.signal, track });
    return { mark, result };
  } catch (thrown) {
    const { code, message, hint } = asFixbookError(thrown);
    return { mark, error: { code, message, hint } };
  } finally {
    interrupts.delete(mark);
  }
}

function quit(): void {
  for (const group of groups) sendSignal(-group, 'SIGTERM');
  process.exit();
}

process.on('message', async (request: Request) => {
  if (typeof request === 'string') interrupts.get(request)?.abort();
  else process.send?.(await answer(request));
});
process.on('disconnect', quit).on('error', quit);
