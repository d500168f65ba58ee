import { readTranscript } from '../../src/services/proof/transcript-file';
import { Verifier } from '../../src/services/proof/verify';

/** As `parlor verify` would, without the process. */
export function expectFileVerified(server, bytes) {
  const { registry } = server.running.services;
  new Verifier(registry).verify(readTranscript(bytes, registry.games));
}

/** `forge` may alter the match's transcript first. Returns it. */
export async function expectVerified(server, id, forge = (transcript) => transcript) {
  const transcript = forge(await server.guest.read(`/v1/matches/${id}/transcript`));
  expectFileVerified(server, Buffer.from(JSON.stringify(transcript)));
  return transcript;
}
