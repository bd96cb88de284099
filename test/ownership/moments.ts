// The moments of a run, for a user who acts in the middle of its steps.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';

/** Calls `atMoment` just before each program that `work` starts, and as soon as that has ended, with its command. */
export async function aroundPrograms(atMoment, work) {
  // A private tree's deletion can outlast the run.
  let isOver = false;
  const onStart = ({ process: program }) => {
    atMoment();
    program.once('exit', () => isOver || atMoment(program.spawnargs.join(' ')));
  };
  subscribe('child_process', onStart);
  try {
    return await work();
  } finally {
    isOver = true;
    unsubscribe('child_process', onStart);
  }
}
