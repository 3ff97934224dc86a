// Photographs the demo's verdict beside its main figure, as docs/files/report.png. It needs a build. Its argument is the path of Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { demo } from '../../dist/index.js';

const out = mkdtempSync(join(tmpdir(), 'psymark-'));
await demo(undefined, { out });
const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--disable-lcd-text'] });
const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
await page.goto(pathToFileURL(join(out, 'report.html')).href);
const images = [];
for (const part of ['#answer', '#part-1-performance figure']) {
  const png = await page.locator(part).first().screenshot();
  images.push(`<img src="data:image/png;base64,${png.toString('base64')}">`);
}
const sheet = await browser.newPage({ viewport: { width: 1640, height: 100 } });
await sheet.setContent(
  `<!doctype html><body style="display: flex; align-items: center; gap: 48px; margin: 24px">${images.join('')}`,
);
await sheet.screenshot({ path: 'docs/files/report.png', fullPage: true });
await browser.close();
rmSync(out, { recursive: true });
