import { spawn } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/client';
import { scratchFolder } from '../support/database';
import { freePort } from '../support/ports';

/** Apart from `proxy_pass`, it says only where nginx may listen and write. */
const configOf = (port, upstream) => `
daemon off;
pid nginx.pid;
events {}
http {
  access_log off;
  ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
  server {
    listen 127.0.0.1:${port};
    location / { proxy_pass ${upstream}; }
  }
}`;

/** nginx on a loopback port, in front of `upstream`, with its default proxy settings. */
export async function startNginx(upstream) {
  const folder = scratchFolder();
  // Started by root, its workers run as another user.
  chmodSync(folder.path, 0o755);
  const port = await freePort();
  writeFileSync(join(folder.path, 'nginx.conf'), configOf(port, upstream));
  const child = spawn('nginx', ['-p', folder.path, '-c', 'nginx.conf', '-e', 'stderr'], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  child.on('error', ({ message }) => (complaints += `${message}. On Debian: apt-get install nginx`));
  const closed = new Promise((resolve) => child.on('close', resolve)).then(folder.remove);

  const url = `http://127.0.0.1:${port}`;
  await eventually(() => {
    if (child.exitCode !== null) throw new Error(`nginx did not start: ${complaints}`);
    return fetch(`${url}/healthz`).catch(() => null);
  });
  return { url, stop: () => (child.kill(), closed) };
}
