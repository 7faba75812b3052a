/** A club's dailies, and its month of points. */

export {};
