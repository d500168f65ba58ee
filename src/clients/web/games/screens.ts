const SCREENS = ['pseudo-war@1', 'rock-paper-scissors@1', 'uno-express@1', 'battle-arena@1', 'tic-tac-toe@1'];

/** Whether a game has a board and fields of its own here. Another version of its rules may have other shapes. */
export function hasScreen(game: string, rulesVersion: number): boolean {
  return SCREENS.includes(`${game}@${rulesVersion}`);
}
