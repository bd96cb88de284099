/** Prices are whole cents. */
export function subtotal(items) {
  return items.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
}

export function discounted(cents, percent) {
  return cents - (cents * percent) / 100;
}
