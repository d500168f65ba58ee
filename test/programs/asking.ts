import { withInterpreterSettings } from '../../src/clients/programs/processes/environment';
import { Program, starterWith } from '../../src/clients/programs/program';

export const testOnLinux = process.platform === 'linux' ? test : test.skip;

/** A program without any server. `play` takes it through a match of some turns, and returns its answers. */
export function programIn(stage, command, { env, starter, seconds = 30, ...options } = {}) {
  const used = starter ?? starterWith(env ?? withInterpreterSettings(process.env, options.megabytes));
  const [faults, survivors] = [[], []];
  const program = new Program(used, command, {
    ...options,
    onFault: (matchId, fault) => faults.push({ matchId, ...fault }),
    onSurvivor: (description) => survivors.push(description),
  });
  stage.kept(program, () => program.close().finally(() => used.close()));
  let matches = 0;
  const play = async (turns = 1) => {
    const session = await program.join(`match-${++matches}`);
    const answers = [];
    try {
      for (let turn = 1; turn <= turns; turn++)
        answers.push(await session.ask({ turn }, { seconds, extraSeconds: 0 }, new AbortController().signal));
      program.finish(session);
    } catch (error) {
      await program.fail(session, error);
    }
    return answers;
  };
  return { play, faults, survivors, program, close: () => program.close() };
}
