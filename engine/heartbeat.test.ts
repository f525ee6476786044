import { expect, test } from 'vitest';
import { Clock } from './clock.ts';
import { Heartbeat } from './heartbeat.ts';
import { Signal, sleep, spawn, waitUntil } from './process.ts';

test('a woken heartbeat comes when it would have anyway, and an idle week costs no events', () => {
  const clock = new Clock(0);
  const beats = [];
  const heartbeat = new Heartbeat(clock, 1000, () => beats.push(clock.nowMs));
  const start = clock.moment;
  clock.advance(604_800_250);
  heartbeat.wake();
  heartbeat.wake();
  clock.advance(5000);

  expect(beats).toEqual([604_801_000]);
  expect(clock.eventCount).toBe(1);
  expect(heartbeat.beatsSince(start)).toBe(604_805);
  expect(clock.isIdle).toBe(true);
});

test('a heartbeat whose turn in this instant has passed waits for its next one', () => {
  const clock = new Clock(0);
  const beats = [];
  const [first, second, third] = ['first', 'second', 'third'].map(
    (name) =>
      new Heartbeat(clock, 1000, () => {
        beats.push([name, clock.nowMs]);
        if (name === 'second') for (const other of [first, third]) other.wake();
      }),
  );
  second.wake();
  clock.advance(3000);

  expect(beats).toEqual([
    ['second', 1000],
    ['third', 1000],
    ['first', 2000],
  ]);
});

test('a wait with no time-out leaves the clock idle, and one with a time-out ends at it', () => {
  const clock = new Clock(0);
  const ends = [];
  for (const timeoutMs of [undefined, 700])
    spawn(
      clock,
      waitUntil(new Signal(), () => false, timeoutMs),
      (held) => ends.push([held, clock.nowMs]),
    );
  while (clock.step());

  expect(ends).toEqual([[false, 700]]);
  expect(clock.isIdle).toBe(true);
});

test('a killed routine runs its finally block and does not exit', () => {
  const clock = new Clock(0);
  const events = [];
  function* routine() {
    try {
      yield* sleep(1000);
      events.push('woke');
    } finally {
      events.push('finally');
    }
  }
  clock.after(
    500,
    spawn(clock, routine(), () => events.push('exited')),
  );
  clock.advance(2000);

  expect(events).toEqual(['finally']);
});
