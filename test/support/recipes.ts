/** A recipe that renames a method, and a diagnostic that it is for. */
export const renaming = (name = 'size-to-length', from = 'size', to = 'length') => `recipe: ${name}
format: 1
description: Uses ${to} in place of ${from}().
language: typescript
for: { tool: tsc, code: TS2339, message: "^Property '${from}' does not exist" }
rules:
  - rule:
      pattern: $LIST.${from}()
    fix: $LIST.${to}
examples:
  - message: Property '${from}' does not exist on type 'string[]'.
    at: ${from}
    before: names.${from}();
    after: names.${to};
`;

export const missing = (name = 'size') => ({
  source: 'tsc',
  tool: 'tsc',
  kind: 'finding',
  severity: 'error',
  file: 'a.ts',
  line: 1,
  column: 7,
  code: 'TS2339',
  message: `Property '${name}' does not exist on type 'number[]'.`,
  suggestion: '',
  fingerprint: name,
});
