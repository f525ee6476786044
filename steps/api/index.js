// The package's entry. It imports none of our modules, which would load a second copy of them: the world does the work.
import { defineStep } from '@cucumber/cucumber';

function define(text, run) {
  async function step(...values) {
    await run(await this.forOwnStep(), ...values);
  }
  // Cucumber counts a function's parameters to tell whether it wants a callback.
  defineStep(text, Object.defineProperty(step, 'length', { value: Math.max(0, run.length - 1) }));
}

export { define as Given, define as Then, define as When };
