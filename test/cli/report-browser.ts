import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { checkout } from '../support/project.ts';

let browser: ReturnType<typeof chromium.launch> | undefined;
afterAll(async () => (await browser)?.close());

/** A page in Chromium, with no network. */
export async function newPage() {
  browser ??= chromium.launch({
    executablePath: join(checkout, '.tools/bin/chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  });
  const page = await (await browser).newPage({ offline: true });
  onTestFinished(() => page.close());
  return page;
}

/** Reports on the last run and opens the page, which must ask for nothing else and raise no complaint. */
export async function openReport(project, options = {}) {
  const { exit, json } = await fixbook(project, ['report', '--json'], options);
  expect({ exit, error: json.error }).toEqual({ exit: 0, error: undefined });
  const page = await newPage();
  const url = pathToFileURL(json.file).href;
  const noise = [];
  page.on('request', (request) => request.url() === url || noise.push(request.url()));
  page.on('console', (message) => noise.push(message.text()));
  await page.goto(url);
  expect(noise).toEqual([]);
  const texts = async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.trim());
  return { page, json, texts };
}
