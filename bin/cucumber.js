// `import 'yarnlab/cucumber'` in a support file gives plain cucumber-js the steps of `yarnlab test`.
import { load } from './load.js';

const { defineSteps } = await load('cli/suite/plain-cucumber.ts');
await defineSteps();
