/** The two seats of a draft, with one's setup replaced. */
export function withSetup<Setup>(
  seats: { setup?: Setup | null }[] | null | undefined,
  changed: number,
  setup: Setup | undefined,
): { setup?: Setup }[] {
  return [0, 1].map((seat) => ({ setup: seat === changed ? setup : (seats?.[seat]?.setup ?? undefined) }));
}
