import { add, Money, scale } from './money.js';

export class Discount {
  apply(price: Money): Money {
    return price;
  }
}

export class PercentOff extends Discount {
  constructor(private readonly percent: number) {
    super();
  }

  apply(price: Money): Money {
    return scale(price, 1 - this.percent / 100);
  }
}
