export const exporting = {
  open: "Download",
  title: "Download this game",
  player: "Whose moves",
  formats: {
    rawvf: "For flop-player and other replay tools",
    evf: "For Metasweeper",
    json: "For your own programs",
    mbf: "The board alone, for Arbiter and others",
  },
  note: "These files follow the classic rules, so a game ends at its first mine.",
};
