import { posix } from 'node:path';
import type { repairs } from '../../../../../sdk/index.js';
import { LoadEffects } from './load-effects.js';
import { NameUsers } from './name-users.js';
import { type Import, importsIn } from './python-imports.js';
import { isBelow, type PythonProject } from './python-project.js';

const PYTEST_READS = /^(pytest_\w+|pytestmark|collect_ignore(_glob)?)$/;
const FIXTURE_MODULE = /(^|\.)(pytest_\w+|\w*fixtures?|conftest)(\.|$)/;

/** Tells which of the imports that look unused in their own file are needed all the same. */
export class NeededImports {
  readonly #effects: LoadEffects;
  readonly #users: NameUsers;

  constructor(
    private readonly project: PythonProject,
    names: repairs.Job['python'],
  ) {
    this.#effects = new LoadEffects(project, names);
    this.#users = new NameUsers(project);
  }

  importsIn(text: string): Import[] {
    return this.project.parse(text, importsIn);
  }

  /** Those of the `unused` among `all` of a file's imports that must stay, each with the reason. */
  among(file: string, all: readonly Import[], unused: readonly Import[]): Map<Import, string> {
    const needed = new Map<Import, string>();
    for (const one of unused) {
      const reason = this.#reasonForName(file, one);
      if (reason) needed.set(one, reason);
    }
    for (const one of unused.filter((one) => !needed.has(one) && one.runs !== 'never' && !file.endsWith('.pyi'))) {
      const staying = all.filter((other) => (needed.has(other) || !unused.includes(other)) && runsWith(other, one));
      const effect = this.#effects.lostWith(file, one, staying);
      if (effect) needed.set(one, `loading it has an effect: ${effect}`);
    }
    return needed;
  }

  #reasonForName(file: string, one: Import): string | undefined {
    if (one.runs !== 'never' && this.#effects.isListed(one)) return 'it is in python_effect_imports';
    if (!one.isGlobal || one.name === '*') return undefined;
    if (one.from !== '' && one.runs === 'on-load') {
      if (PYTEST_READS.test(one.name)) return 'pytest reads it';
      if (this.#isFixture(file, one)) return 'it is a pytest fixture';
    }
    return this.#users.find(file, one.name);
  }

  #isFixture(file: string, { from, target, name }: Import): boolean {
    const { project } = this;
    const origin = project.originOfImport(file, target);
    if (typeof origin !== 'string') {
      const fullName = (maker: string): unknown => project.origin(origin.file, maker);
      return origin.definition.madeBy.some((maker) => /fixture$/.test(maker) || fullName(maker) === 'pytest.fixture');
    }
    // A package's source is not read, so its fixtures are known by their module or by the tests that ask for them.
    const isConftest = posix.basename(file) === 'conftest.py';
    if (isConftest && FIXTURE_MODULE.test(from) && name === name.toLowerCase()) return true;
    const served = isConftest ? project.files.filter((one) => isBelow(posix.dirname(file), one)) : [file];
    const mayAsk = (text: string): boolean => text.includes(name) && /def test|fixture/.test(text);
    return served.some((one) => mayAsk(project.text(one)) && project.mentions(one).requested.has(name));
  }
}

function runsWith(other: Import, one: Import): boolean {
  return other.block === -1 || other.block === one.block;
}
