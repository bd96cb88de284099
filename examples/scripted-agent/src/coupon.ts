import { PercentOff } from './discount.js';

export function coupon(percent: string): PercentOff {
  return new PercentOff(percent);
}
