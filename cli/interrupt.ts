const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm and npx pass on a signal that the terminal has already sent. */
const ECHO_MS = 500;

/** The first Ctrl-C aborts the signal, and the second quits. */
export function listenForInterrupt(
  stopping: () => void,
  quit: () => never,
): { signal: AbortSignal; stopListening(): void } {
  const interrupt = new AbortController();
  let firstAt = 0;
  const onSignal = (): void => {
    if (firstAt > 0 && Date.now() - firstAt > ECHO_MS) quit();
    if (firstAt > 0) return;
    firstAt = Date.now();
    stopping();
    interrupt.abort();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return {
    signal: interrupt.signal,
    stopListening() {
      for (const signal of SIGNALS) process.off(signal, onSignal);
    },
  };
}
