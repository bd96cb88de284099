slices:
  - id: cart
    title: Cart totals
    acceptance_criteria:
      - Every amount is a whole number of cents.
    touched_paths: [src/cart.js, "test/cart*.test.js"]
    semantic_depends_on: []
    out_of_scope:
      - Taxes and currencies
  - id: shipping
    title: Shipping rates
    acceptance_criteria:
      - Orders from 50.00 ship free.
    touched_paths: [src/shipping.js, "test/shipping*.test.js"]
    semantic_depends_on: [cart]
    out_of_scope: []
