import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  projects: [
    { name: 'studio', testIgnore: 'install.spec.ts' },
    { name: 'install', testMatch: 'install.spec.ts', timeout: 600_000 },
  ],
  use: { actionTimeout: 30_000 },
});
