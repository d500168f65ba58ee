import { readTranscript } from '../../src/services/proof/transcript-file';
import { Verifier } from '../../src/services/proof/verify';

/** As `parlor verify` would, without the process. `forge` may alter the transcript first. Returns it. */
export async function expectVerified(server, id, forge = (transcript) => transcript) {
  const { registry } = server.running.services;
  const transcript = forge(await server.guest.read(`/v1/matches/${id}/transcript`));
  new Verifier(registry).verify(readTranscript(Buffer.from(JSON.stringify(transcript)), registry.games));
  return transcript;
}
