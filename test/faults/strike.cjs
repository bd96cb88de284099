// Preloaded into fixbook. STRIKE is JSON: the `signal` is sent `offset` journal records after the first that has this
// `type` and `key`. The `moment` is with half of the line written, or just after all of it. FULL fills the disk instead.
const fs = require('node:fs');

const { signal, moment, type, key, offset } = JSON.parse(process.env.STRIKE ?? '{}');
delete process.env.STRIKE;
delete process.env.NODE_OPTIONS;
process.env.FIXBOOK_PID = String(process.pid);

const write = fs.writeFileSync;
let passed = -1;
fs.writeFileSync = (file, data, ...rest) => {
  const record = typeof file === 'number' && String(data).startsWith('{"at":') && JSON.parse(data);
  if (record && (passed >= 0 || (record.type === type && record.key === key))) passed += 1;
  const isDue = record && passed === offset;
  write(file, isDue && moment === 'torn' ? data.slice(0, data.length >> 1) : data, ...rest);
  if (!isDue) return;
  fs.writeSync(2, 'Struck.\n');
  if (signal === 'FULL') fillDisk();
  else process.kill(process.pid, signal);
};

function fillDisk() {
  try {
    write('.git/filler', Buffer.alloc(2 ** 25));
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}
