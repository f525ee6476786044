import { defineConfig } from 'vitest/config';

// Generous, so that a busy machine never fails a test: speed is shown by the benchmarks in bench/.
export default defineConfig({ test: { testTimeout: 120_000, hookTimeout: 120_000 } });
