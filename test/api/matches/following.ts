import { numbersOf } from './requests';

/** The numbers of the moves up to `last` as a viewer hears them, who reconnects after every few events. */
export async function heardMoves(viewer, match, last, eventsPerConnection) {
  const numbers = [];
  for (let headers = {}; numbers.at(-1) !== last;) {
    const stream = await viewer.events(match.id, '?after=0', headers);
    for (let left = eventsPerConnection; left > 0 && numbers.at(-1) !== last; left--) {
      const { id, update } = await stream.next();
      numbers.push(...numbersOf(update.moves));
      headers = { 'Last-Event-ID': id };
    }
    stream.close();
  }
  return numbers;
}
