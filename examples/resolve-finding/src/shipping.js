export function shipping(cents) {
  return cents >= 5000 ? 0 : 499;
}
