#!/usr/bin/env node
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
// No stack trace is ever shown, and source maps slow the start.
process.setSourceMapsEnabled(false);
await import('../cli/main.ts');
