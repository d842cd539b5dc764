// Starts a real browser, and serves it a folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

// Every runtime that a tool starts inherits these, so that its output is the same on any machine.
Object.assign(process.env, { TZ: 'UTC', LC_ALL: 'C', LANGUAGE: 'en_US' });

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.json': 'application/json', '.css': 'text/css' };

const which = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();

export async function serve(folder, latency = {}) {
  const server = http.createServer(async (request, response) => {
    const name = decodeURIComponent(new URL(request.url, 'http://localhost').pathname).slice(1);
    if (latency[name]) await sleep(latency[name]);
    fs.readFile(path.join(folder, name), (error, body) => {
      const type = TYPES[path.extname(name)] ?? 'text/plain';
      response.writeHead(error ? 404 : 200, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
    });
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return server;
}

export async function launch(name) {
  const puppeteer = createRequire(path.resolve(process.env.PUPPETEER_DIR ?? '.', 'index.js'))('puppeteer-core');
  const common = { headless: true, defaultViewport: { width: 800, height: 600 } };
  if (name === 'firefox') return puppeteer.launch({ ...common, browser: 'firefox', executablePath: which('firefox-esr') });
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return puppeteer.launch({ ...common, executablePath: which('chromium'), args });
}
