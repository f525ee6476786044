import type { runCucumber } from '@cucumber/cucumber/api';

export type Envelope = Parameters<NonNullable<Parameters<typeof runCucumber>[2]>>[0];
export type Pickle = NonNullable<Envelope['pickle']>;
export type Feature = NonNullable<NonNullable<Envelope['gherkinDocument']>['feature']>;

export function messages<Kind extends keyof Envelope>(
  envelopes: readonly Envelope[],
  kind: Kind,
): NonNullable<Envelope[Kind]>[] {
  return envelopes.flatMap((envelope) =>
    envelope[kind] === undefined ? [] : [envelope[kind] as NonNullable<Envelope[Kind]>],
  );
}
