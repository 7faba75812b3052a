export const practice = {
  title: "Practice",
  missing: "This board cannot be played",
  detail: "Unranked. A mine only freezes you, and you can ask for hints.",
  start: "Start",
  again: "Try again",
  source: "Back to the replay",
};
