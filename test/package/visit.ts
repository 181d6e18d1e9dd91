import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

/** What the pages of Playwright and of Puppeteer have in common. */
export type BrowserPage = Pick<Page, 'click' | 'close' | 'evaluate' | 'goto' | 'on' | 'reload'>;

/** Shows `url` in a new page for the length of a test. An uncaught error fails the test. */
export async function visit<Kind extends BrowserPage>(page: Kind, url: string) {
  const errors: Error[] = [];
  // Firefox also reports what a policy blocked, though the page has caught the error.
  page.on('pageerror', (error) => error.message.startsWith('Content-Security-Policy:') || errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Runs the body of an async function in the page. */
export const runIn = <Result>(page: BrowserPage, body: string) => page.evaluate<Result>(`(async () => { ${body} })()`);
