import { setup } from '../../../sdk/index.js';
import { readMakefile } from '../plan/runners/makefile.js';

/** `check` is the GNU name. Elsewhere it often only lints, so it counts only with Autotools. */
function makeTarget(root: string): string | undefined {
  const rules = readMakefile(root)?.rules;
  const names = ['test', 'tests', ...(setup.hasAny(root, ['configure.ac', 'Makefile.am']) ? ['check'] : [])];
  return names.find((name) => rules?.has(name));
}

/** How a Makefile or a POM runs the tests, or null when there is neither. */
export function buildToolTests(root: string): string | null {
  const target = makeTarget(root);
  if (target) return `make ${target}`;
  if (!setup.hasAny(root, ['pom.xml'])) return null;
  return `${setup.hasAny(root, ['mvnw']) ? './mvnw' : 'mvn'} --batch-mode test`;
}
