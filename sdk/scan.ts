// What a scanner's report says beyond its diagnostics, for the `findings` actions. It is not offered to plugins yet.
import type { Finding } from './finding.js';

declare module './format.js' {
  interface FormatReading {
    /** @internal One for each run of a scanner. It is worked out only when asked for. */
    scans?(): Scan[];
  }
}

interface Scan {
  /** As it calls itself, such as `Semgrep OSS`. */
  readonly scanner: string;
  readonly results: readonly ScanResult[];
  /** How many more results are suppressed, have passed or are gone. */
  readonly dismissed: number;
  /** Why these may not be all. */
  readonly failures: readonly string[];
}

interface ScanResult {
  readonly finding: Finding;
  readonly level: string;
  /** From 0 to 10. It is 0 when none is given. */
  readonly securitySeverity: number;
  readonly lastLine: number;
  /** What its rule is about, and where to read more. */
  readonly explanation: string;
  readonly url: string;
  /** Other places that bear on it, such as where a tainted value comes from. */
  readonly related: readonly Finding[];
}
