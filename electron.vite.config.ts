import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // The command line and the engine also run on plain Node.
      target: 'node22',
      rolldownOptions: {
        input: {
          desktop: 'src/main/hosts/desktop/main.ts',
          backend: 'src/main/hosts/desktop/backend-main.ts',
          cli: 'src/main/hosts/cli/main.ts',
          engine: 'src/engine/main.ts',
        },
        // Flat, so that every chunk finds engine.js beside itself.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: { input: 'src/preload/preload.ts', output: { format: 'cjs' } },
    },
  },
  renderer: {
    plugins: [react()],
    // Inlined fonts would need a looser content security policy.
    build: { minify: true, assetsInlineLimit: 0 },
  },
});
