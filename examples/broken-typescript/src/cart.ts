import { Discount } from './discount.js';
import { add, Money } from './money';

export function total(prices: Money[], discount: Discount, settings: Record<string, string>): string {
  const nothing = { cents: 0, currency: settings.currency ?? 'EUR' };
  return format(discount.apply(prices.reduce(add, nothing)));
}
