/** The fixes that have names of our own, and the errors that each answers. An earlier one wins an overlap. */
export const NAMED_FIXES = {
  'import-extension': ['TS2834', 'TS2835', 'TS2307', 'TS2882'],
  'unused-import': ['TS6133', 'TS6192', 'TS6196'],
  'type-only-import': ['TS1484', 'TS1485', 'TS1444', 'TS1446'],
  'type-only-export': ['TS1205', 'TS1448'],
  'add-override': ['TS4114', 'TS4115', 'TS4116'],
  'index-signature-access': ['TS4111'],
  'missing-import': ['TS2304', 'TS2503', 'TS2552', 'TS2833', 'TS18004'],
} as const satisfies Record<string, readonly string[]>;

export type FixName = keyof typeof NAMED_FIXES;

export function isNamed(name: string): name is FixName {
  return Object.hasOwn(NAMED_FIXES, name);
}

export function answers(name: FixName, code: string): boolean {
  return (NAMED_FIXES[name] as readonly string[]).includes(code);
}

/** Only the language service knows which errors its own fixes answer. */
export function mayFix(allowed: readonly string[], code: string): boolean {
  return allowed.some((name) => !isNamed(name) || answers(name, code));
}
