import { createRequire } from 'node:module';
import { afterAll, beforeAll } from 'vitest';
import { findInstalled, findProgram } from '../runtimes/programs.js';
import { hasSpeakers, type Speakers } from './speakers.js';
import { type BrowserPage, visit } from './visit.js';

const executablePath = findProgram('FIREFOX', 'firefox-esr', 'firefox');
// Playwright drives only its own build of Firefox.
const puppeteer = findInstalled('node_modules/puppeteer-core');

/** Without a sound device, Firefox never starts an `AudioContext`. */
export const hasFirefox = executablePath !== undefined && puppeteer !== undefined && hasSpeakers;

const PREFERENCES = {
  // It looks up no names, so it reaches nothing but the tests' server.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'media.peerconnection.ice.loopback': true,
  // Hiding the peers' address would announce a name for it to the local network.
  'media.peerconnection.ice.obfuscate_host_addresses': false,
  // With this permission a peer uses every local address, and does not ask for the route to a public one.
  'permissions.default.microphone': 1,
};

/** Runs Firefox for the enclosing suite. An uncaught error fails the test. */
export function useFirefox(speakers: Speakers) {
  let browser: { newPage(): Promise<BrowserPage>; close(): Promise<void> };
  beforeAll(async () => {
    // Without this variable, a release ignores the settings server's preference.
    const env = { ...speakers.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' };
    const { launch } = createRequire(import.meta.url)(puppeteer ?? '');
    browser = await launch({ browser: 'firefox', executablePath, env, extraPrefsFirefox: PREFERENCES, timeout: 0 });
  });
  afterAll(() => browser.close());
  return async (url: string) => visit(await browser.newPage(), url);
}
