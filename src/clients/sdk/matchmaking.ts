// The terms on which the clients meet strangers.

/** An offer that is not renewed lapses after this long. */
export const OFFER_SECONDS = 30;
export const RENEWAL_MS = 10_000;
/** With this clock nobody can stall a match, or undo a bad deal by staying away. */
export const STRANGERS_CLOCK = { seconds: 60, onTimeout: 'forfeit', noShow: 'forfeit' } as const;
/** The most waiting matches of one player that a list shows. */
export const PER_CREATOR = 5;
