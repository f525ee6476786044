/** For each state, the events that may arrive and where they lead. An arc back to the same state is a harmless event. */
export type Lifecycle<State extends string, Event extends string> = Readonly<
  Record<State, Readonly<Partial<Record<Event, State>>>>
>;

/** An unlisted pair is a bug in the engine, so it throws a plain error, which never costs a student points. */
export function transition<State extends string, Event extends string>(
  lifecycle: Lifecycle<State, Event>,
  state: State,
  event: Event,
): State {
  const next: State | undefined = lifecycle[state][event];
  if (next === undefined) throw new Error(`Invalid event ${event} in state ${state}`);
  return next;
}
