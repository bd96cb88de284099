// Apart from the evaluator, since the library's public types lead here and must not need the CEL package.

/** What an expression can read. */
export interface Scope {
  readonly facts: Readonly<Record<string, unknown>>;
  /** One of `facts`, or undefined. */
  fact(name: string): unknown;
  condition(name: string): boolean;
  template(name: string, values: readonly unknown[]): unknown;
  policyOf(playbook: string): unknown;
}
