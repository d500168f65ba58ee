/** Windows has no file modes, user ids or `sh`, and no process there can catch a signal that another sends. */
export const POSIX = process.platform !== 'win32';

export const testOnPosix = POSIX ? test : test.skip;
