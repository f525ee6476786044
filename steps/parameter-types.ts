import { defineParameterType } from '@cucumber/cucumber';

const SECONDS_IN = { second: 1, minute: 60, hour: 3600 } as const;

/** A full path such as `root.etl`, or a last name alone. */
defineParameterType({ name: 'queue', regexp: /[\w-]+(?:\.[\w-]+)*/, useForSnippets: false });

defineParameterType({ name: 'task', regexp: /map|reduce/, useForSnippets: false });

/** In MB. */
defineParameterType({
  name: 'memory',
  regexp: /(\d+) (MB|GB)/,
  transformer: (amount, unit) => Number(amount) * (unit === 'GB' ? 1024 : 1),
});

defineParameterType({ name: 'percent', regexp: /(\d+(?:\.\d+)?)%/, transformer: (amount) => Number(amount) });

/** In milliseconds on the cluster's clock. */
defineParameterType({
  name: 'duration',
  regexp: /(\d+) (second|minute|hour)s?/,
  transformer: (amount, unit) => Number(amount) * SECONDS_IN[unit as keyof typeof SECONDS_IN] * 1000,
});

/** `"a"`, or `"a", "b" or "c"`. */
defineParameterType({
  name: 'names',
  regexp: /"[^"]+"(?:(?:,|,? or|,? and) "[^"]+")*/,
  useForSnippets: false,
  transformer: (list) => list.split('"').filter((_, index) => index % 2 === 1),
});
