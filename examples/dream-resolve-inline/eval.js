// The checkout flow: place an order, then bill it and ship it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

async function call(name, path, payload) {
  const service = spawn(process.execPath, [`services/${name}/server.js`], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [port] = await once(service.stdout, 'data');
    const response = await fetch(`http://127.0.0.1:${Number(port)}${path}`, { method: 'POST', body: JSON.stringify(payload) });
    const body = await response.json();
    console.log(`${response.ok ? 'ok' : 'FAIL'} ${name}: ${response.status} ${JSON.stringify(body)}`);
    if (!response.ok) process.exitCode = 1;
    return body;
  } finally {
    service.kill();
  }
}

const order = await call('orders', '/v2/orders', { customer: 7, cents: 1250 });
await Promise.all([call('billing', '/invoices', order), call('shipping', '/labels', order)]);
