/** Parlor's own credentials, and all that PostgreSQL's clients read, such as PGPASSWORD and PGPASSFILE. */
const CREDENTIALS =
  /^(PARLOR_TOKEN|PARLOR_SIGNUP_KEY|OPERATOR_KEY|SIGNUP_KEY|DATABASE_URL|POSTGRES_\w+|PG[A-Z]\w*)$/i;
const DATABASE_PASSWORD = /postgres(ql)?:\/\/([^\s/]*:[^\s/]*@|\S*password=)/;
/** npm and sudo copy the command line into a variable. */
const SECRET_FLAG = /--(seed|token|signup-key)\b/;
/** A shorter secret, such as the seed "1", would also be the value of harmless variables. */
const SHORTEST_SECRET = 4;

/** The environment without our credentials, and without any other variable that holds one of them or of `secrets`. */
export function withoutSecrets(
  env: NodeJS.ProcessEnv,
  secrets: readonly (string | undefined)[],
): NodeJS.ProcessEnv {
  const entries = Object.entries(env);
  const credentials = entries.filter(([name]) => /PASSWORD|KEY|TOKEN/.test(name) && CREDENTIALS.test(name));
  const hidden = [...secrets, ...credentials.map(([, value]) => value)];
  const isSecret = (name: string, value: string): boolean =>
    CREDENTIALS.test(name) ||
    DATABASE_PASSWORD.test(value) ||
    SECRET_FLAG.test(value) ||
    (hidden.includes(value) && (value.length >= SHORTEST_SECRET || /SEED/i.test(name)));
  return Object.fromEntries(entries.filter(([name, value = '']) => !isSecret(name, value)));
}

/** Adds the settings that make interpreters behave as players. */
export function withInterpreterSettings(env: NodeJS.ProcessEnv, megabytes?: number): NodeJS.ProcessEnv {
  // Java sizes its heap by the whole machine, and would pass the limit with garbage that it has not yet collected.
  const java =
    megabytes && `-XX:MaxRAM=${javaHeapWithin(megabytes)}m -XX:MaxRAMPercentage=100 -XX:MinRAMPercentage=100`;
  return {
    // Python would go through a set of strings in another order on each run.
    PYTHONHASHSEED: '0',
    ...env,
    // Python would hold its answer back until its buffer is full.
    PYTHONUNBUFFERED: '1',
    ...(java && { JAVA_TOOL_OPTIONS: `${java} ${env.JAVA_TOOL_OPTIONS ?? ''}`.trim() }),
  };
}

/** Beside its heap, Java needs about 32 MB, and a tenth more for the garbage collector. */
function javaHeapWithin(megabytes: number): number {
  return Math.max(16, Math.floor(0.9 * (megabytes - 32)));
}
