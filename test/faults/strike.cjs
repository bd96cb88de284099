// Preloaded into fixbook. STRIKE="<signal> <torn|after> <n>" sends it the signal at its nth journal record: with half
// of the line written, or just after all of it. The signal FULL fills the disk instead.
const fs = require('node:fs');

const [signal, moment, nth] = (process.env.STRIKE ?? '').split(' ');
delete process.env.STRIKE;
delete process.env.NODE_OPTIONS;
process.env.FIXBOOK_PID = String(process.pid);

const write = fs.writeFileSync;
let count = 0;
fs.writeFileSync = (file, data, ...rest) => {
  const isDue = typeof file === 'number' && String(data).startsWith('{"at":') && ++count === Number(nth);
  write(file, isDue && moment === 'torn' ? data.slice(0, data.length >> 1) : data, ...rest);
  if (isDue && signal === 'FULL') fillDisk();
  else if (isDue) process.kill(process.pid, signal);
};

function fillDisk() {
  try {
    write('.git/filler', Buffer.alloc(2 ** 25));
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}
