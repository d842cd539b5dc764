// Starts a real browser, and serves it a folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

// Every runtime that a tool starts inherits these, so that its output is the same on any machine.
Object.assign(process.env, { TZ: 'UTC', LC_ALL: 'C', LANGUAGE: 'en_US' });

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.json': 'application/json',
  '.css': 'text/css',
};

const which = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();

/** Starts a scenario's server, which must listen on PORT. */
async function startBackend(file) {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const child = spawn(process.execPath, [file], {
    env: { ...process.env, PORT: port },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const connects = () =>
    once(net.connect(port, '127.0.0.1').end(), 'connect').then(
      () => true,
      () => false,
    );
  while (child.exitCode === null && !(await connects())) await sleep(10);
  return { port, child };
}

/** What is no file goes to the scenario's server, if it has one. */
export async function serve(folder, latency = {}, backendFile = undefined) {
  const backend = backendFile && (await startBackend(path.join(folder, backendFile)));
  const forward = ({ method, url, headers }) =>
    http.request({ host: '127.0.0.1', port: backend.port, method, path: url, headers });
  const server = http.createServer(async (request, response) => {
    const name = decodeURIComponent(new URL(request.url, 'http://localhost').pathname).slice(1);
    if (latency[name]) await sleep(latency[name]);
    fs.readFile(path.join(folder, name), (error, body) => {
      if (backend && (error || request.method !== 'GET')) {
        const onward = request.pipe(forward(request)).on('error', () => response.destroy());
        response.on('close', () => onward.destroy());
        return onward.on('response', (answer) =>
          pipeline(answer, response.writeHead(answer.statusCode, answer.rawHeaders), () => {}),
        );
      }
      const type = TYPES[path.extname(name)] ?? 'text/plain';
      response
        .writeHead(error ? 404 : 200, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' })
        .end(body);
    });
  });
  server.on('upgrade', ({ method, url, headers }, socket) => {
    if (!backend) return socket.destroy();
    const onward = net.connect(backend.port, '127.0.0.1');
    onward.write(
      [`${method} ${url} HTTP/1.1`, ...Object.entries(headers).map((pair) => pair.join(': ')), '', ''].join('\r\n'),
    );
    pipeline(socket, onward, socket, () => {});
  });
  server.on('close', () => backend?.child.kill());
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return server;
}

export async function launch(name) {
  const puppeteer = createRequire(path.resolve(process.env.PUPPETEER_DIR ?? '.', 'index.js'))('puppeteer-core');
  const common = { headless: true, defaultViewport: { width: 800, height: 600 } };
  if (name === 'firefox')
    return puppeteer.launch({ ...common, browser: 'firefox', executablePath: which('firefox-esr') });
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  // As under Playwright, going back loads the page again.
  args.push('--disable-back-forward-cache');
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return puppeteer.launch({ ...common, executablePath: which('chromium'), args });
}
