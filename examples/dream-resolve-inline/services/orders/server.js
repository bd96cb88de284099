import { serve } from '../serve.js';

serve(({ customer, cents }) => [201, { order_id: 'o-1', user_id: customer, total: cents }]);
