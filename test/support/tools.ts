// Kinds of `test` for what not every machine has. Without it they skip and say why, or fail under CI=true on Linux.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TestRunner, test } from 'vitest';
import { checkout } from './project.js';

const isLinux = process.platform === 'linux';

/** For cases that run outside programs. They belong to `npm run test:tools`, and only they find those on PATH. */
export function needs(...programs) {
  return programs.includes('bwrap') ? needsLinux('bubblewrap', ...programs) : needsSystem(undefined, ...programs);
}

/** For cases that need /proc, setsid, ulimit or file names that are not UTF-8. */
export function needsLinux(what, ...programs) {
  return needsSystem(isLinux ? undefined : `Linux, for ${what}`, ...programs);
}

/** As `needs`. `lack` is what the system was found to be without, if anything. */
export function needsSystem(lack, ...programs) {
  // Only the set-up script's links count, since it has seen those run.
  const missing = programs.filter((name) => !existsSync(join(checkout, '.tools/bin', name)));
  const reason = lack ?? (missing.length > 0 && `${missing.join(', ')}: run node scripts/setup-tools.js`);
  const giveUp = ({ skip }) => {
    if (process.env.CI === 'true' && isLinux) throw new Error(`This test needs ${reason}`);
    console.warn(`Skipped: needs ${reason}`);
    skip(`needs ${reason}`);
  };
  const tags = programs.length > 0 ? ['tools'] : [];
  return TestRunner.createTaskCollector(function (name, second, third) {
    const [options, body] = typeof second === 'function' ? [{ timeout: third }, second] : [second, third];
    test(name, { ...this, ...options, tags }, reason ? giveUp : body);
  });
}
