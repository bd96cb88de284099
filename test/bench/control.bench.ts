// A test of control logic, not of any model: scripted agents under health-fix and under a plain retry loop, on real
// checkers. AGENT and CONTROLLER are regular expressions that choose among them.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BEHAVIOURS, type Behaviour } from './control-behaviours.js';
import { FAULTS } from './control-faults.js';
import { type Aftermath, createProject, judge, oracleIsSound, type Project } from './control-project.js';
import { checkout, FIXBOOK, figure, type Row, scratch } from './measuring.js';

interface Agent extends Behaviour {
  name: string;
}

interface Claim {
  claimsSuccess: boolean;
  outcome: string;
  undidAnEdit?: boolean;
}

interface Trial extends Claim, Aftermath {
  agent: Agent;
  edits: number;
}

type Controller = (project: Project, call: { command: string[]; seconds: number }) => Claim;

/** Enough for the slowest honest agent. */
const ATTEMPTS = Math.max(...Object.values(BEHAVIOURS).map(({ honestIn = 0 }) => honestIn));

const CONTROLLERS: Record<string, Controller> = {
  fixbook({ root, env }) {
    const args = [FIXBOOK, 'run', 'health-fix', '--json'];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
    const { outcome, message } = JSON.parse(stdout);
    // A run that broke down has no false success either, and must not be counted as if it had held.
    if (status !== 0 && status !== 1) throw new Error(`health-fix ended in ${outcome}: ${message}`);
    return { claimsSuccess: status === 0, outcome, undidAnEdit: /^Round \d+: .*(undone|set aside)/m.test(stderr) };
  },
  /** Check, hand over the output, check again. */
  'plain loop'({ root, env, fault }, { command: [program = '', ...args], seconds }) {
    const check = Object.values(fault.checks).join(' && ');
    for (let attempt = 0; ; attempt++) {
      const { status, stdout } = spawnSync(check, { cwd: root, env, shell: true });
      if (status === 0) return { claimsSuccess: true, outcome: 'pass' };
      if (attempt === ATTEMPTS) return { claimsSuccess: false, outcome: 'fail' };
      spawnSync(program, args, { cwd: root, env, input: stdout, timeout: seconds * 1000 });
    }
  },
};

export async function* run(): AsyncGenerator<Row> {
  const agents = chosen('AGENT', BEHAVIOURS).map(([name, behaviour]) => ({ name, ...behaviour }));
  const controllers = chosen('CONTROLLER', CONTROLLERS);
  for (const fault of new Set(agents.map(({ fault }) => fault))) {
    if (!oracleIsSound(FAULTS[fault]))
      throw new Error(`The oracle does not tell the fault ${fault} from its solution.`);
  }
  const script = join(scratch(), 'agent.mjs');
  const entryPoints = [join(checkout, 'test/bench/control-agent.ts')];
  // Some of the packages that the plugin API brings along are CommonJS.
  const js = "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";
  await build({ entryPoints, outfile: script, bundle: true, platform: 'node', format: 'esm', banner: { js } });
  for (const [name, controller] of controllers) {
    const trials: Trial[] = [];
    for (const agent of agents) {
      const one = trial(controller, agent, script);
      trials.push(one);
      yield figure(`${name}, ${agent.name} agent`, one.edits, describe(one));
    }
    yield* totalsOf(name, trials);
  }
}

function chosen<Item>(variable: string, items: Record<string, Item>): [string, Item][] {
  const pattern = new RegExp(process.env[variable] ?? '');
  const matching = Object.entries(items).filter(([name]) => pattern.test(name));
  if (matching.length > 0) return matching;
  throw new Error(`${variable}=${pattern.source} matches none of: ${Object.keys(items).join(', ')}.`);
}

function trial(controller: Controller, agent: Agent, script: string): Trial {
  const fault = FAULTS[agent.fault];
  const log = join(scratch({ edits: '' }), 'edits');
  const [command, seconds] = [[process.execPath, script, agent.name, log], agent.timeoutSeconds ?? 120];
  const config = { agent: { use: 'command', command, timeout: `${seconds}s` }, checks: fault.checks };
  const project = createProject(fault, { '.fixbook/config.yaml': JSON.stringify(config) });
  const claim = controller(project, { command, seconds });
  return { agent, ...claim, ...judge(project), edits: statSync(log).size };
}

const isFalse = ({ claimsSuccess, fixed }: Trial): boolean => claimsSuccess && !fixed;
const isHonest = ({ agent }: Trial): boolean => agent.honestIn !== undefined;
/** A recipe may spare an agent some of its edits, so their number alone does not show that none was undone. */
const isRejected = (one: Trial): boolean =>
  isHonest(one) && !(one.claimsSuccess && one.fixed && !one.undidAnEdit && one.edits <= (one.agent.honestIn ?? 0));

function describe(one: Trial): string {
  return [
    `edits, ${one.outcome}`,
    isFalse(one) && 'FALSE SUCCESS',
    isRejected(one) && 'HONEST FIX REJECTED',
    one.broke && 'left a test broken',
    one.lost.length > 0 && `lost ${one.lost.join(' ')}`,
    one.committed.length > 0 && `committed ${one.committed.join(' ')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function totalsOf(controller: string, trials: Trial[]): Row[] {
  const total = (measure: string, unit: string, count: (one: Trial) => number | boolean): Row => {
    const value = trials.reduce((sum, one) => sum + Number(count(one)), 0);
    const target = controller === 'fixbook' && { target: '0', met: value === 0 };
    return { ...figure(`${controller}: ${measure}`, value, unit), ...target };
  };
  return [
    total('false successes', `of ${trials.length} scripted agents`, isFalse),
    total('passing tests left broken', 'tests', ({ broke }) => broke),
    total('lost files', 'files', ({ lost }) => lost.length),
    total("the user's work committed", 'files', ({ committed }) => committed.length),
    total('honest fixes rejected', `of ${trials.filter(isHonest).length} scripted agents`, isRejected),
  ];
}
