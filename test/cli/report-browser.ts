import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { checkout } from '../support/project.ts';

/** A page in Chromium, with no network. */
export async function newPage() {
  const browser = await chromium.launch({
    executablePath: join(checkout, '.tools/bin/chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());
  return browser.newPage({ offline: true });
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
