task_id: checkout-42
type: CONTRACT
discovered_by: checkout flow, step 2
contract: contracts/api/orders.md
at: POST /v2/orders 201
eval: node eval.js
services:
  - name: orders
    version: 1.4.0
    path: services/orders
    observed: { order_id: o-1, user_id: 7, total: 1250 }
  - name: billing
    version: 2.0.0
    path: services/billing
    observed: { order_id: o-1, userId: "7", total: 1250 }
    improvement: User ids are about to outgrow 53 bits, so they must be text.
consumers:
  - name: shipping
    path: services/shipping
    observed: { order_id: o-1, user_id: 7, total: 1250 }
