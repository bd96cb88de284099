export { total } from './cart.js';
export { Discount, PercentOff } from './discount.js';
export { Money } from './money.js';
