// What the ? button says on each page that is not a game.

import { showGuide } from "./dialogs.js";

/** @type {Record<string, Section[]>} By the page's name in the address. */
export const GUIDES = {
  plans: [
    [
      "A plan",
      "Give your bankroll and the table's limits. Upcard deals millions of rounds, and finds the bets that win most within your risk.",
    ],
    [
      "Spread and risk",
      "A spread of 1-12 lets the top bet be 12 times the lowest. The risk is the chance of ever losing the whole bankroll. Half Kelly is a risk of 1.8%, and full Kelly 13.5%.",
    ],
    [
      "What if?",
      "The sliders fit new bets to the rounds already dealt, and any bet can be typed over. Saving, printing and practising take the plan as you have left it.",
    ],
    [
      "Margins",
      "A simulated figure is 95% sure to lie within its ±. Choices whose margins overlap are a tie.",
    ],
    [
      "SCORE",
      "The win per 100 rounds with a bankroll of 10,000, bet for the fastest growth. It compares games whatever your own bankroll.",
    ],
    [
      "Back-counting",
      "With “Enter at” you watch until the count is that high. With “Leave below” and a “Walk”, you give up a bad shoe and reach a fresh one so many rounds later.",
    ],
  ],
  trips: [
    [
      "A trip",
      "One visit to a casino, with real limits and chips that can run out. It ends when its hours or rounds are up, at your goal, or when you are broke.",
    ],
    [
      "Systems",
      "A system chooses each bet from the last result. It changes how often you leave ahead, but not who has the edge.",
    ],
    [
      "The result",
      "The bars show where the trips ended. A result is marked as old once the form no longer matches it.",
    ],
    ["Your plan", "Once you have made a counter's plan, it is listed among the systems."],
  ],
  graded: [
    [
      "Playing to a plan",
      "Choose a plan, and play at its table. Your counts, bets and plays are graded against it.",
    ],
    [
      "Your plans",
      "Each plan that you have played is listed with its table and its bets. Removing one leaves its rounds in your history.",
    ],
  ],
  strategy: [
    [
      "The chart",
      "The best move for each hand at the chosen table. Find your hand at the left, and the dealer's upcard along the top. The key explains each code.",
    ],
    [
      "Another table",
      "Choose it from the Game list, or change a rule under Rules, and the chart is worked out again.",
    ],
  ],
  drill: [
    [
      "Flash cards",
      "You are shown a hand and the dealer's upcard. Choose the chart's move. Hands that you miss, here or at the table, come back sooner.",
    ],
  ],
  learn: [
    [
      "The course",
      "Short lessons for the chosen table. Each gives a rule, and then asks you hands until you have it. Your progress is kept for each learner.",
    ],
  ],
  history: [
    [
      "History",
      "Your saved rounds, and how your chips have moved. Narrow it to one table or player, or export it.",
    ],
  ],
  review: [
    [
      "Review",
      "Your past decisions, set against the best play. It tells what luck did from what mistakes cost, and lists the costliest first.",
    ],
  ],
  backup: [["Backup", "Save all your chips, history and progress as one file, or restore them from one."]],
  replay: [["Replay", "One saved round, step by step, with what each move was worth at the time."]],
};

/**
 * @param {Page} page
 * @returns {boolean} False for a game, whose help is how to play it.
 */
export function explainPage(page) {
  const sections = !page.guide && (page.about ?? GUIDES[document.body.dataset.page ?? ""]);
  if (sections) showGuide([...sections, ...(page.keysHelp ? [page.keysHelp] : [])], null, "About this page");
  return Boolean(sections);
}
