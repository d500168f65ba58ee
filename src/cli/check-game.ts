import { failureText } from '../check/failure';
import { checkModule } from '../check/watchdog';
import { SetupError } from '../contract/problems';
import { counted } from '../engine/prose';

export async function checkGame(entry: string, options: { timeout: string }): Promise<void> {
  const seconds = Number(options.timeout);
  if (!(seconds > 0)) throw new SetupError('--timeout must be a number of seconds above 0.');
  for await (const { title, failure, matches, moves, variants, botsNote } of checkModule(entry, seconds)) {
    if (failure) {
      console.error(`${title} failed.\n${failureText(failure)}`);
      process.exitCode = 1;
    } else {
      const variety = `${counted(variants, 'mix', 'mixes')} of options, seats and setups`;
      console.log(`${title} passed: ${matches} matches and ${moves} moves, on ${variety}.`);
      if (botsNote) console.log(botsNote);
    }
  }
}
