/** The modes that bring their own play screen, which loads when it is first needed. */

/**
 * @import { Snapshot } from "../net/protocol.js"
 * @import { Game } from "./game.js"
 * @import { Room } from "./room.js"
 * @typedef {{ element: HTMLElement, update(state: Snapshot): void }} AfterGame
 * @typedef {{ element: HTMLElement, update(state: Snapshot, game: Game): void }} PlayScreen
 * @typedef {new (room: Room, after: AfterGame, signal: AbortSignal) => PlayScreen} PlayScreenClass
 */

/** @type {Record<string, (() => Promise<PlayScreenClass>) | undefined>} */
export const PLAY_SCREENS = {};
