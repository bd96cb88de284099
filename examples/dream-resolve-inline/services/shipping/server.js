import { serve } from '../serve.js';

serve((order) => {
  const user = order.user_id;
  if (user === undefined) return [422, { problem: 'the order names no user' }];
  return [201, { label: `${order.order_id} for user ${user}` }];
});
