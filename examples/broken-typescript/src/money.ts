export interface Money {
  cents: number;
  currency: string;
}

export function add(one: Money, other: Money): Money {
  return { ...one, cents: one.cents + other.cents };
}

export function scale(money: Money, factor: number): Money {
  return { ...money, cents: Math.round(money.cents * factor) };
}

export function format({ cents, currency }: Money): string {
  return `${(cents / 100).toFixed(2)} ${currency}`;
}
