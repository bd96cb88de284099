import { serve } from '../serve.js';

serve((order) => {
  const user = order.userId;
  if (typeof user !== 'string') return [422, { problem: 'the order names no user' }];
  return [201, { invoice: `${order.order_id}/${user}`, due: order.total }];
});
