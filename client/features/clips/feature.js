/** A finished game as an animated picture, or embedded in another site. */

export {};
