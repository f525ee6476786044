import { defineParameterType } from '@cucumber/cucumber';
import { DURATION, durationMs } from './durations.ts';

/** A full path such as `root.etl`, or a last name alone. */
defineParameterType({ name: 'queue', regexp: /[\w-]+(?:\.[\w-]+)*/, useForSnippets: false });

defineParameterType({ name: 'task', regexp: /map|reduce/, useForSnippets: false });

defineParameterType({ name: 'container', regexp: /ApplicationMaster|map|reduce/, useForSnippets: false });

defineParameterType({ name: 'state', regexp: /ACCEPTED|RUNNING|FINISHED|FAILED|KILLED/, useForSnippets: false });

defineParameterType({ name: 'user', regexp: /[a-z][a-z\d_-]*/, useForSnippets: false });

defineParameterType({ name: 'memoryKind', regexp: /physical|virtual/, useForSnippets: false });

defineParameterType({ name: 'host', regexp: /[a-z][\w.-]*/, useForSnippets: false });

/** In MB. */
defineParameterType({
  name: 'memory',
  regexp: /(\d+) (MB|GB)/,
  transformer: (amount, unit) => Number(amount) * (unit === 'GB' ? 1024 : 1),
});

defineParameterType({ name: 'percent', regexp: /(\d+(?:\.\d+)?)%/, transformer: (amount) => Number(amount) });

/** In milliseconds on the cluster's clock. */
defineParameterType({ name: 'duration', regexp: DURATION, transformer: durationMs });

/** `"a"`, or `"a", "b" or "c"`. */
defineParameterType({
  name: 'names',
  regexp: /"[^"]+"(?:(?:,|,? or|,? and) "[^"]+")*/,
  useForSnippets: false,
  transformer: (list) => list.split('"').filter((_, index) => index % 2 === 1),
});
