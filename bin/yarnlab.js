#!/usr/bin/env node
import { load } from './load.js';

const { main } = await load('cli/main.ts');
await main();
