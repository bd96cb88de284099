import { FixbookError } from '../errors/fixbook-error.js';

const MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PATTERN = '^(\\d+(\\.\\d+)?(ms|s|m|h|d) ?)+$';

/** The schema of a duration: text with units, or a number of seconds. */
export const durationSchema = {
  type: ['string', 'number'],
  pattern: PATTERN,
  minimum: 0,
  description: 'A duration such as 90s, 15m or 1h30m. A bare number is seconds.',
} as const;

export function toMilliseconds(duration: string | number): number {
  if (typeof duration === 'number') return duration * 1000;
  if (!new RegExp(PATTERN).test(duration)) {
    throw new FixbookError('bad-duration', `"${duration}" is not a duration.`, {
      hint: 'Write 90s, 15m, 1h30m or 7d.',
    });
  }
  let total = 0;
  for (const [, amount, unit = 's'] of duration.matchAll(/([\d.]+)([a-z]+)/g)) {
    total += Number(amount) * (MILLISECONDS[unit] ?? 0);
  }
  return total;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  if (milliseconds < 59_950) return `${Number((milliseconds / 1000).toFixed(1))}s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m${seconds % 60 ? `${seconds % 60}s` : ''}`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}h${minutes % 60 ? `${minutes % 60}m` : ''}`;
}
