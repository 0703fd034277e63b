import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/system.ts';

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 180_000,
  expect: { timeout: 40_000 },
  // The sandbox's watchdog runs on real time, so a machine that stalls can fail any test. A retry is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: {
    serviceWorkers: 'block',
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: 'node scripts/tasks.ts start --port 0',
    // The named group becomes the environment variable that Playwright takes its base URL from.
    wait: { stdout: /Warren is at (?<playwright_test_base_url>\S+)/ },
    timeout: 600_000,
  },
});
