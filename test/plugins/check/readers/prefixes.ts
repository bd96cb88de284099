// What CI services and task runners put before the lines of a command.
export type Prefix = (line: string) => string;

export const SERVICES: Readonly<Record<string, Prefix>> = {
  none: (line) => line,
  'GitHub Actions': (line) => `2025-03-04T10:11:12.1234567Z ${line}`,
  'gh run view --log': (line) => `check (20.x)\tRun the checks\t2025-03-04T10:11:12.1234567Z ${line}`,
  GitLab: (line) => `2025-03-04T10:11:12.123456Z 01O ${line}`,
  Jenkins: (line) => `[2025-03-04T10:11:12.123Z] ${line}`,
  "Jenkins's clock": (line) => `10:11:12  ${line}`,
};

export const CONTAINERS: Readonly<Record<string, Prefix>> = {
  none: (line) => line,
  'docker build': (line) => `#12 3.456 ${line}`,
  'docker compose': (line) => `checks-1  | ${line}`,
};

/** For the package `@x/NAME` in `packages/NAME`. */
export const RUNNERS: Readonly<Record<string, (name: string) => Prefix>> = {
  turbo: (name) => (line) => `@x/${name}:check: ${line}`,
  pnpm: (name) => (line) => `packages/${name} check: ${line}`,
  concurrently: (name) => (line) => `[@x/${name}] ${line}`,
  'turbo under concurrently': (name) => (line) => `[0] @x/${name}:check: ${line}`,
};
